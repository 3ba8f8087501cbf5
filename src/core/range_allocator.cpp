#include "core/range_allocator.hpp"

#include <iterator>

namespace luxel {

std::size_t RangeAllocator::take(std::size_t count) {
    const auto best = gaps_by_count_.lower_bound({count, 0});
    if (best == gaps_by_count_.end()) {
        return std::exchange(end_, end_ + count);
    }
    const auto [room, first] = *best;
    remove_gap(gaps_.find(first));
    add_gap(first + count, room - count);
    return first;
}

void RangeAllocator::give_back(std::size_t first, std::size_t count) {
    if (count == 0) {
        return;
    }
    std::size_t last = first + count;
    if (const auto after = gaps_.find(last); after != gaps_.end()) {
        last += after->second;
        remove_gap(after);
    }
    if (const auto next = gaps_.lower_bound(first); next != gaps_.begin()) {
        if (const auto before = std::prev(next); before->first + before->second == first) {
            first = before->first;
            remove_gap(before);
        }
    }
    if (last == end_) {
        end_ = first;
    } else {
        add_gap(first, last - first);
    }
}

void RangeAllocator::add_gap(std::size_t first, std::size_t count) {
    if (count > 0) {
        gaps_.emplace(first, count);
        gaps_by_count_.emplace(count, first);
    }
}

void RangeAllocator::remove_gap(Gaps::iterator gap) {
    gaps_by_count_.erase({gap->second, gap->first});
    gaps_.erase(gap);
}

} // namespace luxel
