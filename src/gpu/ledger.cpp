#include "gpu/ledger.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace luxel::gpu {
namespace {

constexpr std::uint64_t laptop_bytes = 3'500'000'000;

double megabytes(std::uint64_t bytes) {
    return static_cast<double>(bytes) / 1e6;
}

void add(MemoryUsage::Amount& amount, std::uint64_t bytes) {
    amount.current += bytes;
    amount.peak = std::max(amount.peak, amount.current);
}

} // namespace

std::uint64_t allowed_bytes(const Budget& request, std::uint64_t driver_budget) {
    const std::uint64_t offered =
        request.laptop ? std::min(driver_budget, laptop_bytes) : driver_budget;
    const std::uint64_t safe = offered / 10 * 9;
    return std::min(safe, request.bytes.value_or(safe));
}

Ledger::Grant::Grant(Ledger& ledger, Category category, std::uint64_t bytes)
    : ledger_(&ledger), category_(category), bytes_(bytes) {
    add(ledger.total_, bytes);
    add(ledger.categories_[static_cast<std::size_t>(category)], bytes);
}

Ledger::Grant::Grant(Grant&& other) noexcept
    : ledger_(other.ledger_), category_(other.category_), bytes_(std::exchange(other.bytes_, 0)) {}

Ledger::Grant::~Grant() {
    const std::scoped_lock lock(ledger_->mutex_);
    ledger_->total_.current -= bytes_;
    ledger_->categories_[static_cast<std::size_t>(category_)].current -= bytes_;
}

Ledger::Ledger(const Budget& budget, DriverBudget driver_budget)
    : request_(budget), driver_budget_(std::move(driver_budget)) {}

Ledger::Grant Ledger::grant(Category category, std::uint64_t bytes, std::string_view purpose) {
    const std::scoped_lock lock(mutex_);
    if (bytes > headroom()) {
        const bool is_chosen = budget() < allowed_bytes({}, driver_budget_(total_.current));
        throw BudgetError(fmt::format(
            "over the memory budget: {:.2f} MB is needed for {} ({}), and {:.2f} of {:.2f} MB is "
            "in use; {}, or make the picture or the scene smaller",
            std::max(megabytes(bytes), 0.01), purpose,
            category_names[static_cast<std::size_t>(category)], megabytes(total_.current),
            megabytes(budget()),
            is_chosen ? "raise the budget" : "close other programs that use the device"));
    }
    return {*this, category, bytes};
}

std::uint64_t Ledger::budget() const {
    const std::scoped_lock lock(mutex_);
    return allowed_bytes(request_, driver_budget_(total_.current));
}

std::uint64_t Ledger::headroom() const {
    const std::scoped_lock lock(mutex_);
    return std::max(budget(), total_.current) - total_.current;
}

MemoryUsage Ledger::usage() const {
    const std::scoped_lock lock(mutex_);
    MemoryUsage usage{.budget = budget(), .total = total_};
    for (std::size_t index = 0; index < categories_.size(); ++index) {
        usage.categories[category_names[index]] = categories_[index];
    }
    return usage;
}

} // namespace luxel::gpu
