#pragma once

#include "gpu/refusal.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace luxel {

/// Says when to try a refused scene again, which is costly: once the budget has more room or, if
/// the refusal was the driver's, after pauses that grow.
class Retry {
public:
    void note(const BudgetError& refusal, std::uint64_t room) {
        room_ = room;
        calls_left_.reset();
        if (dynamic_cast<const gpu::DriverRefusal*>(&refusal) != nullptr) {
            calls_left_ = pause_;
            pause_ = std::min(2 * pause_, longest_pause);
        }
    }

    /// Each call counts towards the pause.
    [[nodiscard]] bool is_due(std::uint64_t room) {
        return room > room_ || (calls_left_ && --*calls_left_ <= 0);
    }

private:
    static constexpr int longest_pause = 64;

    std::uint64_t room_ = 0;
    std::optional<int> calls_left_;
    int pause_ = 1;
};

} // namespace luxel
