#include "gpu/ledger.hpp"
#include "luxel/error.hpp"

#include <gmock/gmock.h>

#include <limits>

namespace luxel::testing {
namespace {

using gpu::Category;
using gpu::Ledger;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::uint64_t megabyte = 1'000'000;

Ledger ledger_on(std::uint64_t driver_budget, const Budget& request = {}) {
    return {request, [=](std::uint64_t /*held*/) { return driver_budget; }};
}

void expect_grants_exactly(Ledger&& ledger, std::uint64_t bytes) {
    EXPECT_EQ(ledger.budget(), bytes);
    const Ledger::Grant most = ledger.grant(Category::geometry, bytes - 1, "most");
    EXPECT_THROW(std::ignore = ledger.grant(Category::frame, 2, "too much"), BudgetError);
    const Ledger::Grant rest = ledger.grant(Category::frame, 1, "the rest");
    EXPECT_EQ(ledger.headroom(), 0U);
}

TEST(Ledger, GrantsNineTenthsOfWhatTheDriverOffers) {
    expect_grants_exactly(ledger_on(256'000'000), 230'400'000);
    expect_grants_exactly(ledger_on(4'000'000'000), 3'600'000'000);
    expect_grants_exactly(ledger_on(150'000'000'000), 135'000'000'000);
    EXPECT_EQ(ledger_on(0).headroom(), 0U);
}

TEST(Ledger, TheLaptopCapHoldsOnAnyLargerDevice) {
    expect_grants_exactly(ledger_on(3'500'000'000, {.laptop = true}), 3'150'000'000);
    expect_grants_exactly(ledger_on(150'000'000'000, {.laptop = true}), 3'150'000'000);
    expect_grants_exactly(ledger_on(2'000'000'000, {.laptop = true}), 1'800'000'000);
}

TEST(Ledger, AnExplicitBudgetOnlyLowersTheLimit) {
    expect_grants_exactly(ledger_on(8000 * megabyte, {.bytes = 512 * megabyte}), 512 * megabyte);
    expect_grants_exactly(ledger_on(100 * megabyte, {.bytes = 512 * megabyte}), 90 * megabyte);
    expect_grants_exactly(ledger_on(8000 * megabyte, {.bytes = 5000 * megabyte, .laptop = true}),
                          3150 * megabyte);
}

TEST(Ledger, CountsByCategoryAndRemembersPeaks) {
    Ledger ledger = ledger_on(1000);
    const Ledger::Grant kept = ledger.grant(Category::textures, 100, "kept");
    {
        Ledger::Grant first = ledger.grant(Category::scratch, 30, "moved");
        const Ledger::Grant moved(std::move(first));
        EXPECT_EQ(ledger.usage().categories.at("scratch").current, 30U);
    }
    const MemoryUsage usage = ledger.usage();
    EXPECT_EQ(usage.total.current, 100U);
    EXPECT_EQ(usage.total.peak, 130U);
    EXPECT_EQ(usage.categories.at("textures").current, 100U);
    EXPECT_EQ(usage.categories.at("scratch").current, 0U);
    EXPECT_EQ(usage.categories.at("scratch").peak, 30U);
}

TEST(Ledger, ARefusalSaysWhatNeededHowMuchAndChangesNothing) {
    Ledger ledger = ledger_on(100 * megabyte);
    const Ledger::Grant held = ledger.grant(Category::geometry, 60 * megabyte, "voxels");
    EXPECT_THAT(
        [&] { std::ignore = ledger.grant(Category::frame, 31 * megabyte, "the picture"); },
        ThrowsMessage<BudgetError>(AllOf(HasSubstr("31.00 MB is needed for the picture (frame)"),
                                         HasSubstr("60.00 of 90.00 MB"))));
    const std::uint64_t overflowing = std::numeric_limits<std::uint64_t>::max();
    EXPECT_THROW(std::ignore = ledger.grant(Category::frame, overflowing, "all"), BudgetError);

    EXPECT_EQ(ledger.usage().total.current, 60 * megabyte);
    EXPECT_EQ(ledger.usage().total.peak, 60 * megabyte);
    EXPECT_EQ(ledger.usage().categories.at("frame").peak, 0U);
}

TEST(Ledger, FollowsADriverBudgetThatShrinksWithoutEvicting) {
    std::uint64_t unused = 1000;
    Ledger ledger({}, [&](std::uint64_t held) { return held + unused; });
    const Ledger::Grant held = ledger.grant(Category::geometry, 600, "voxels");
    unused = 400;
    EXPECT_EQ(ledger.headroom(), 300U);

    unused = 0;
    EXPECT_EQ(ledger.budget(), 540U);
    EXPECT_EQ(ledger.headroom(), 0U);
    EXPECT_THROW(std::ignore = ledger.grant(Category::frame, 1, "more"), BudgetError);
    EXPECT_EQ(ledger.usage().total.current, 600U);

    unused = 400;
    EXPECT_NO_THROW(std::ignore = ledger.grant(Category::frame, 300, "a retry"));
}

} // namespace
} // namespace luxel::testing
