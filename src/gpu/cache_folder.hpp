#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace luxel::gpu {

/// Keeps what pipelines compile to, or compute, between runs: one file for each key. A file that is
/// missing, damaged or cannot be written only costs time. Any thread or process may use it.
class CacheFolder {
public:
    /// `driver` is its pipeline cache UUID. An empty `folder` keeps nothing.
    CacheFolder(std::filesystem::path folder, std::span<const std::uint8_t, 16> driver,
                std::uintmax_t most_bytes = 256'000'000);

    /// Empty if there is no sound file.
    [[nodiscard]] std::string read(std::size_t key) const;
    /// Past the limit, this removes the cache's files that were used longest ago.
    void write(std::size_t key, std::string_view bytes) const;

private:
    [[nodiscard]] std::filesystem::path file_of(std::size_t key) const;
    void prune() const;

    std::filesystem::path folder_;
    std::string driver_;
    std::uintmax_t most_bytes_;
};

} // namespace luxel::gpu
