#pragma once

#include "support/program_folder.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <string>

namespace luxel::testing {

/// For a shell: puts the disk of bad_disk.cpp under `folder`. That library lies beside the running
/// test program.
inline std::string on_bad_disk(const std::filesystem::path& folder) {
    const std::filesystem::path library = program_folder() / "libbad_disk.so";
    return fmt::format("LD_PRELOAD='{}' BAD_DISK_FOLDER='{}' "
                       "ASAN_OPTIONS=\"$ASAN_OPTIONS:verify_asan_link_order=0\" ",
                       library.string(), std::filesystem::canonical(folder).string());
}

} // namespace luxel::testing
