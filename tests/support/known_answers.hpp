#pragma once

#include "luxel/image.hpp"
#include "support/worlds.hpp"

#include <ostream>
#include <string>
#include <vector>

namespace luxel::testing {

/// A picture that follows from a formula. The oracle and every tracer must converge to it.
struct KnownAnswer {
    std::string name;
    Shot shot;
    Image exact;
    /// For each seed.
    std::uint32_t samples = 32;
    std::uint32_t tile_side = 1;

    friend std::ostream& operator<<(std::ostream& stream, const KnownAnswer& answer) {
        return stream << answer.name;
    }
};

/// Of diffuse voxels, the sun and the sky.
[[nodiscard]] std::vector<KnownAnswer> known_answers();
/// Of triangles, alpha and punctual lights.
[[nodiscard]] std::vector<KnownAnswer> mesh_answers();
/// Of glass and media.
[[nodiscard]] std::vector<KnownAnswer> glass_answers();
/// Of sunlight that is aimed at through glass, in ways that the oracle does not all share.
[[nodiscard]] std::vector<KnownAnswer> pane_answers();

} // namespace luxel::testing
