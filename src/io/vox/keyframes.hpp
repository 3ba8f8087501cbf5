#pragma once

#include "io/vox/chunks.hpp"

#include <glm/mat3x3.hpp>

namespace luxel::io::vox {

/// One of the 48 orientations, then a translation in cells. Doubles hold both exactly.
struct Transform {
    glm::dmat3 rotation{1.0};
    glm::dvec3 translation{0.0};

    [[nodiscard]] glm::dvec3 operator*(const glm::dvec3& point) const {
        return (rotation * point) + translation;
    }
    [[nodiscard]] Transform operator*(const Transform& inner) const {
        return {.rotation = rotation * inner.rotation, .translation = *this * inner.translation};
    }
};

/// The node's transform to its parent. The rotation is held from the last key, and the translation
/// is interpolated to the nearest cell.
[[nodiscard]] Transform transform_at(const Node& node, double frame);

/// The model that a shape shows; none for other nodes.
[[nodiscard]] std::optional<std::int32_t> model_at(const Node& node, double frame);

} // namespace luxel::io::vox
