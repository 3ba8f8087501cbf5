#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <vector>

namespace luxel::view {

/// The times from one presented picture to the next, of the latest pictures.
class PresentedTimes {
public:
    /// Sixty frames a second.
    static constexpr double target_ms = 16.7;

    explicit PresentedTimes(std::size_t most_kept) : most_kept_(most_kept) {}

    void add(double seconds) {
        milliseconds_.push_back(1e3 * seconds);
        if (milliseconds_.size() > most_kept_) {
            milliseconds_.pop_front();
        }
    }

    [[nodiscard]] std::size_t count() const { return milliseconds_.size(); }

    /// By nearest rank, for a percentage from 1 to 100. Zero without times.
    [[nodiscard]] double percentile_ms(std::size_t percent) const {
        std::vector<double> sorted(milliseconds_.begin(), milliseconds_.end());
        std::ranges::sort(sorted);
        return sorted.empty() ? 0.0 : sorted[((percent * sorted.size()) - 1) / 100];
    }

    [[nodiscard]] bool meets_target() const { return percentile_ms(99) <= target_ms; }

private:
    std::size_t most_kept_;
    std::deque<double> milliseconds_;
};

} // namespace luxel::view
