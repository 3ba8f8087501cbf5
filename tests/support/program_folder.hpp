#pragma once

#include <filesystem>

namespace luxel::testing {

/// The folder that holds the running test program.
[[nodiscard]] inline std::filesystem::path program_folder() {
    return std::filesystem::canonical("/proc/self/exe").parent_path();
}

} // namespace luxel::testing
