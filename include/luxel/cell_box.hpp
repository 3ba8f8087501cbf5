#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>

namespace luxel {

/// The cells from `min` up to, not including, `max`.
struct CellBox {
    glm::ivec3 min{0};
    glm::ivec3 max{0};

    [[nodiscard]] bool empty() const { return glm::any(glm::lessThanEqual(max, min)); }
    [[nodiscard]] glm::ivec3 size() const { return max - min; }

    /// The cells that are in both.
    [[nodiscard]] CellBox within(const CellBox& other) const {
        return {glm::max(min, other.min), glm::min(max, other.max)};
    }

    void include(const CellBox& other) {
        if (!other.empty()) {
            *this = empty() ? other : CellBox{glm::min(min, other.min), glm::max(max, other.max)};
        }
    }

    bool operator==(const CellBox&) const = default;
};

} // namespace luxel
