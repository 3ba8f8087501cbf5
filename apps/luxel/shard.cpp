#include "shard.hpp"

#include "luxel/error.hpp"
#include "option_values.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace luxel::cli {

Range Shard::share_of(std::uint64_t total) const {
    return {total * index / count, total * (index + 1) / count};
}

Range Shard::jobs_among(std::uint64_t jobs) const {
    return {jobs * index / count, ((jobs * (index + 1)) + count - 1) / count};
}

Range Shard::items_of(std::uint64_t job, std::uint64_t jobs, std::uint64_t items) const {
    const auto first_item = [&](std::uint64_t worker) {
        // In `count`ths of a job.
        const std::uint64_t start = std::clamp(jobs * worker, job * count, (job + 1) * count);
        return (start - (job * count)) * items / count;
    };
    return {first_item(index), first_item(index + 1)};
}

Shard parse_shard(std::string_view text) {
    constexpr std::uint32_t most_shards = 1'000'000;
    const std::vector<std::string_view> parts = split(text, '/');
    if (parts.size() != 2) {
        throw InputError(fmt::format("'{}' is not I/N, such as 0/4", text));
    }
    const std::uint32_t count = parse_count(parts[1], 1, most_shards);
    return {.index = parse_count(parts[0], 0, count - 1), .count = count};
}

} // namespace luxel::cli
