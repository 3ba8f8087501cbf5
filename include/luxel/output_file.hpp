#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace luxel {

/// Throws the InputError that writing `file` would, so that it can be refused before long work.
/// Leaves nothing behind.
void check_output_path(const std::filesystem::path& file);

/// Files that appear whole, or not at all. Each is written beside its destination, and `commit`
/// renames them into place; without that call they are removed. Links are followed, and a replaced
/// file keeps its permissions. A pipe or device cannot be replaced, so it is written at once.
///
/// Failures are InputErrors that name the file and the cause.
class OutputFiles {
public:
    OutputFiles() = default;
    OutputFiles(const OutputFiles&) = delete;
    OutputFiles& operator=(const OutputFiles&) = delete;
    ~OutputFiles();

    void add(const std::filesystem::path& file, std::string_view bytes);
    void commit();

private:
    struct Staged {
        std::filesystem::path temporary;
        std::filesystem::path destination;
    };
    std::vector<Staged> staged_;
};

/// Writes one file, as OutputFiles does.
void write_file(const std::filesystem::path& file, std::string_view bytes);

} // namespace luxel
