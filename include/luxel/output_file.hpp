#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

namespace luxel {

/// Throws the InputError that writing `file` would, so that it can be refused before long work.
/// Leaves nothing behind.
void check_output_path(const std::filesystem::path& file);

/// Which files are on the disk itself, and so outlast a power cut, before they appear.
enum class Durable : std::uint8_t {
    all,
    /// Quicker, for files that are cheap to make again.
    replacements,
};

/// Files that appear whole and together, or not at all. Each is written beside its destination, and
/// `commit` puts them in place in the order that they were added. Links are followed, and a
/// replaced file keeps its permissions. A pipe, a device or /dev/stdout cannot be replaced, so it
/// is written at once.
///
/// A kill within `commit` leaves each file whole, but may leave the later ones old.
///
/// Failures are InputErrors that name the file and the cause.
class OutputFiles {
public:
    explicit OutputFiles(Durable durable = Durable::all);
    OutputFiles(const OutputFiles&) = delete;
    OutputFiles& operator=(const OutputFiles&) = delete;
    ~OutputFiles();

    void add(const std::filesystem::path& file, std::string_view bytes);
    void commit();

private:
    class Staged;

    Durable durable_;
    std::vector<std::unique_ptr<Staged>> staged_;
};

/// Writes one file, as OutputFiles does.
void write_file(const std::filesystem::path& file, std::string_view bytes,
                Durable durable = Durable::all);

} // namespace luxel
