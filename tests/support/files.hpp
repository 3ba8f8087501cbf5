#pragma once

#include "io/scratch_folder.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace luxel::testing {

/// The folder of real files that LUXEL_CORPUS names; none when that is unset. Throws when it is set
/// and the folder is missing.
[[nodiscard]] std::optional<std::filesystem::path> corpus_folder();

/// Whether LUXEL_SLOW_TESTS is set, which adds the cases that a CPU driver takes minutes over.
[[nodiscard]] bool slow_tests_wanted();

class ScratchFolder : public io::ScratchFolder {
public:
    /// Writes a file in the folder and returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;
};

[[nodiscard]] std::string contents_of(const std::filesystem::path& file);

} // namespace luxel::testing
