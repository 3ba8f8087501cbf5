#pragma once

#include <algorithm>
#include <cstdint>

namespace luxel::render {

/// Sizes launches from the times of earlier ones, so that none is long enough to wake a watchdog.
/// Pictures do not depend on it.
class Pacer {
public:
    /// Starts with what a slow device of its kind traces in time when every path runs to the limit.
    explicit Pacer(std::uint32_t bounces, bool is_discrete_gpu = false)
        : paths_((1U << (is_discrete_gpu ? 20U : 17U)) / (bounces + 1)) {}

    /// For the next launch.
    [[nodiscard]] std::uint32_t paths() const { return paths_; }

    void observe(std::uint32_t paths, double seconds) {
        const double affordable = paths * target_seconds / std::max(seconds, 1e-6);
        if (seconds > target_seconds) {
            paths_ = std::min(paths_, static_cast<std::uint32_t>(std::max(affordable, fewest)));
        } else {
            // A short launch may be all overhead, so it can only raise the estimate.
            const double next = std::min({affordable, paths * fastest_growth, most});
            paths_ = std::max(paths_, static_cast<std::uint32_t>(next));
        }
    }

private:
    static constexpr double target_seconds = 0.04;
    static constexpr double fastest_growth = 16.0;
    static constexpr double fewest = 64.0;
    static constexpr double most = 1U << 24U;

    std::uint32_t paths_;
};

} // namespace luxel::render
