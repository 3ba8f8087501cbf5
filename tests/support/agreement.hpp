#pragma once

#include "luxel/renderer.hpp"
#include "oracle/world.hpp"
#include "support/worlds.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace luxel::testing {

/// How a tracer's surfaces compare with the oracle's, by the rule in docs/correctness.md.
struct Agreement {
    /// Pixels with the oracle's answer.
    std::size_t exact = 0;
    /// Pixels with another answer that is within tolerance: at an edge, where surfaces coincide, or
    /// at an alpha cutoff.
    std::size_t edges = 0;
    /// Cracks, and every other wrong answer.
    std::size_t faults = 0;
    /// The first few faults, one on each line.
    std::string examples;
};

/// Asks the oracle once, and then judges any number of tracers.
class Referee {
public:
    explicit Referee(Shot shot);

    [[nodiscard]] Agreement judge(std::span<const PixelSurface> surfaces) const;

private:
    Shot shot_;
    std::unique_ptr<const oracle::World> world_;
    double scene_size_;
    std::vector<PixelSurface> expected_;
};

} // namespace luxel::testing
