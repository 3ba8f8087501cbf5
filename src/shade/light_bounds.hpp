#pragma once

#include "shade/emitter.hpp"
#include "shade/light_tree.h"

#include <glm/common.hpp>

#include <limits>

namespace luxel::shade {

/// Where some emitters are and which way they shine: a shared::LightNode at full precision.
struct LightBounds {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};
    /// In candela, along each axis and against it.
    glm::vec3 towards_plus{0.0F};
    glm::vec3 towards_minus{0.0F};

    void include(const LightBounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
        towards_plus += other.towards_plus;
        towards_minus += other.towards_minus;
    }

    /// In proportion to the flux.
    [[nodiscard]] float power() const {
        const glm::vec3 sum = towards_plus + towards_minus;
        return sum.x + sum.y + sum.z;
    }
};

/// In m²; zero for a point or a spot.
[[nodiscard]] float area_of(const Emitter& emitter);

[[nodiscard]] LightBounds bounds_of(const Emitter& emitter);

/// Rounds so that no light is left out.
[[nodiscard]] shared::LightNode pack_node(const LightBounds& bounds, std::uint32_t link);

/// The node above two others. One that gives no light does not count.
[[nodiscard]] shared::LightNode join_nodes(const shared::LightNode& first,
                                           const shared::LightNode& second, std::uint32_t link);

} // namespace luxel::shade
