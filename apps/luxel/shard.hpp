#pragma once

#include <cstdint>
#include <string_view>

namespace luxel::cli {

/// Whole numbers from `begin` up to but not including `end`.
struct Range {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    [[nodiscard]] std::uint64_t size() const { return end - begin; }
};

/// One of several workers. Their shares are even, follow each other, and leave nothing out.
struct Shard {
    std::uint32_t index = 0;
    std::uint32_t count = 1;

    [[nodiscard]] Range share_of(std::uint64_t total) const;

    /// The jobs of which this worker may have items. Each job weighs the same, so a worker need not
    /// load the others to learn how many items they have.
    [[nodiscard]] Range jobs_among(std::uint64_t jobs) const;
    [[nodiscard]] Range items_of(std::uint64_t job, std::uint64_t jobs, std::uint64_t items) const;
};

/// I/N
[[nodiscard]] Shard parse_shard(std::string_view text);

} // namespace luxel::cli
