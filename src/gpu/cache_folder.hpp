#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace luxel::gpu {

/// Keeps what pipelines compile to, or compute, between runs: one file for each key. A file that is
/// missing, damaged, foreign or cannot be written only costs time. Any thread or process may use
/// it.
class CacheFolder {
public:
    /// `owner` tells devices and drivers apart. An empty `folder` keeps nothing.
    CacheFolder(std::filesystem::path folder, std::uint64_t owner,
                std::uintmax_t most_bytes = 256'000'000);

    /// Empty if there is no sound file.
    [[nodiscard]] std::string read(std::size_t key) const;
    /// Past the limit, this removes the cache's files that were used longest ago.
    void write(std::size_t key, std::string_view bytes) const;

private:
    [[nodiscard]] std::filesystem::path file_of(std::size_t key) const;
    [[nodiscard]] std::uint64_t checksum_of(std::size_t key, std::string_view bytes) const;
    void prune() const;

    std::filesystem::path folder_;
    std::uint64_t owner_;
    std::uintmax_t most_bytes_;
};

} // namespace luxel::gpu
