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

[[nodiscard]] std::vector<KnownAnswer> known_answers();

} // namespace luxel::testing
