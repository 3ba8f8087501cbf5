#pragma once

#include "luxel/device.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string_view>

namespace luxel::gpu {

enum class Category : std::uint8_t {
    geometry,
    materials,
    textures,
    lights,
    acceleration,
    frame,
    scratch,
    staging
};

/// Grants every device and staging byte, and never more than the budget. Any thread may use it.
class Ledger {
public:
    /// Returns its bytes when it ends. The ledger must outlive it.
    class Grant {
    public:
        Grant(Grant&& other) noexcept;
        Grant& operator=(Grant&&) = delete;
        ~Grant();

    private:
        friend class Ledger;
        Grant(Ledger& ledger, Category category, std::uint64_t bytes);

        Ledger* ledger_;
        Category category_;
        std::uint64_t bytes_;
    };

    /// Given the bytes that we hold, returns those plus what the driver says is still free.
    using DriverBudget = std::function<std::uint64_t(std::uint64_t)>;

    Ledger(const Budget& budget, DriverBudget driver_budget);
    Ledger(const Ledger&) = delete;
    Ledger& operator=(const Ledger&) = delete;

    /// Throws a BudgetError that says what needed how much, and changes nothing then.
    [[nodiscard]] Grant grant(Category category, std::uint64_t bytes, std::string_view purpose);

    /// Follows the driver, whose answer other programs change.
    [[nodiscard]] std::uint64_t budget() const;
    [[nodiscard]] std::uint64_t headroom() const;
    [[nodiscard]] MemoryUsage usage() const;

private:
    static constexpr std::array category_names{"geometry",     "materials", "textures", "lights",
                                               "acceleration", "frame",     "scratch",  "staging"};

    mutable std::recursive_mutex mutex_;
    Budget request_;
    DriverBudget driver_budget_;
    MemoryUsage::Amount total_;
    std::array<MemoryUsage::Amount, category_names.size()> categories_;
};

/// The bytes that `request` allows when the driver offers `driver_budget`.
[[nodiscard]] std::uint64_t allowed_bytes(const Budget& request, std::uint64_t driver_budget);

} // namespace luxel::gpu
