#pragma once

#include <cstdint>

namespace luxel::render {

/// Sizes launches from the times of earlier ones, so that none is long enough to wake a watchdog.
/// Pictures do not depend on it.
class Pacer {
public:
    /// Starts with what a slow device of its kind traces in time when every path runs to the limit.
    explicit Pacer(std::uint32_t bounces, bool is_discrete_gpu = false);

    /// For the next launch.
    [[nodiscard]] std::uint32_t paths() const { return paths_; }
    /// The same, but at most so many `times` what it started with.
    [[nodiscard]] std::uint32_t paths_within(double times) const;

    /// `coverage` is the launch's share of what it takes to see a fair part of the picture. A strip
    /// of sky says nothing of the glass below it.
    void observe(std::uint32_t paths, double seconds, double coverage = 1.0);
    /// For when the next paths may cost far more than the last did.
    void doubt();

private:
    /// The launches since the picture was last covered.
    struct Evidence {
        double coverage = 0.0;
        double most_paths = 0.0;
        double most_seconds = 1e-6;
    };

    double safe_paths_;
    /// These run side by side, so fewer would take as long.
    double fewest_paths_;
    std::uint32_t paths_;
    Evidence evidence_;
};

} // namespace luxel::render
