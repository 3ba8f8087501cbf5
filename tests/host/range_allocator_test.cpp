#include "core/range_allocator.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <span>
#include <vector>

namespace luxel {
namespace {

TEST(RangeAllocator, RangesNeverOverlapAndAllRoomComesBack) {
    constexpr std::size_t longest = 200;
    RangeAllocator allocator;
    std::mt19937 random(3);
    std::vector<std::pair<std::size_t, std::size_t>> held(300);
    std::vector<char> is_taken(held.size() * longest);
    std::size_t furthest_end = 0;
    for (int round = 0; round < 50'000; ++round) {
        auto& [first, count] = held[random() % held.size()];
        allocator.give_back(first, count);
        std::ranges::fill(std::span(is_taken).subspan(first, count), 0);
        count = 1 + (random() % longest);
        first = allocator.take(count);
        ASSERT_LE(first + count, std::min(allocator.end(), is_taken.size()));
        for (char& place : std::span(is_taken).subspan(first, count)) {
            ASSERT_EQ(std::exchange(place, 1), 0);
        }
        furthest_end = std::max(furthest_end, allocator.end());
    }
    // A quarter above the mean of what is held.
    EXPECT_LT(furthest_end, held.size() * (longest / 2) * 5 / 4);
    for (const auto& [first, count] : held) {
        allocator.give_back(first, count);
    }
    EXPECT_EQ(allocator.end(), 0U);
}

} // namespace
} // namespace luxel
