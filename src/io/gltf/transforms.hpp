#pragma once

#include "core/transforms.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace luxel::io::gltf {

/// From the file's order, x, y, z, w. Zero becomes no rotation.
[[nodiscard]] inline glm::dquat quaternion(const glm::dvec4& xyzw) {
    return glm::normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

/// Scales, then rotates, then translates.
struct Trs {
    glm::dvec3 translation{0.0};
    glm::dvec4 rotation{0.0, 0.0, 0.0, 1.0};
    glm::dvec3 scale{1.0};

    [[nodiscard]] glm::dmat4 matrix() const {
        return glm::scale(glm::translate(glm::dmat4(1.0), translation) *
                              glm::mat4_cast(quaternion(rotation)),
                          scale);
    }
};

} // namespace luxel::io::gltf
