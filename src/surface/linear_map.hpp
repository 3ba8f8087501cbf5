#pragma once

#include "surface/surfaces.h"

#include <glm/mat3x3.hpp>

namespace luxel::surface {

[[nodiscard]] inline shared::LinearMap linear_map(const glm::dmat3& matrix) {
    return {matrix[0], matrix[1], matrix[2]};
}

[[nodiscard]] inline glm::mat3 matrix_of(const shared::LinearMap& map) {
    return {map.x, map.y, map.z};
}

} // namespace luxel::surface
