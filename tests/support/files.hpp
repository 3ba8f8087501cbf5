#pragma once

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

/// A new folder that is removed, with its contents, at the end of the scope.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Writes a file in the folder and returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

[[nodiscard]] std::string contents_of(const std::filesystem::path& file);

} // namespace luxel::testing
