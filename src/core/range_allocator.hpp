#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <utility>

namespace luxel {

/// Hands out ranges of an array that grows at its end: the smallest gap that fits, else new room.
class RangeAllocator {
public:
    /// Returns the range's first index.
    [[nodiscard]] std::size_t take(std::size_t count);
    void give_back(std::size_t first, std::size_t count);

    /// One past the last index that is taken.
    [[nodiscard]] std::size_t end() const { return end_; }

private:
    using Gaps = std::map<std::size_t, std::size_t>;

    void add_gap(std::size_t first, std::size_t count);
    void remove_gap(Gaps::iterator gap);

    /// Counts by first index. None touches another, or the end.
    Gaps gaps_;
    std::set<std::pair<std::size_t, std::size_t>> gaps_by_count_;
    std::size_t end_ = 0;
};

} // namespace luxel
