#pragma once

#include "scene/grid_builder.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <string_view>

namespace luxel::scene::street {

/// Consecutive materials, dealt at random to blocks of `grain` cells that are staggered like
/// masonry. The default erases.
struct Paint {
    MaterialId first = air;
    std::uint32_t shades = 1;
    glm::ivec3 grain{1};
};

inline constexpr Paint hollow;

/// Draws in a local frame: x to the right, y up and z towards someone who faces the work. A box is
/// given by two opposite corners on the lines between cells.
class Canvas {
public:
    explicit Canvas(GridBuilder& cells) : cells_(&cells) {}

    /// The frame moved to `origin`, then turned so that z goes towards x `quarter_turns` times.
    [[nodiscard]] Canvas at(const glm::ivec3& origin, int quarter_turns = 0) const;

    void box(const glm::ivec3& corner, const glm::ivec3& opposite, const Paint& paint) const;
    void cell(const glm::ivec3& place, const Paint& paint) const { box(place, place + 1, paint); }

    /// Paints the cells of a box whose centres `contains` accepts.
    template <typename Shape>
    void shape(const glm::ivec3& low, const glm::ivec3& high, const Paint& paint,
               const Shape& contains) const {
        for (int z = low.z; z < high.z; ++z) {
            for (int y = low.y; y < high.y; ++y) {
                for (int x = low.x; x < high.x; ++x) {
                    if (contains(glm::vec3(x, y, z) + 0.5F)) {
                        cell({x, y, z}, paint);
                    }
                }
            }
        }
    }

    /// Upright, around the origin.
    void cylinder(float radius, int bottom, int top, const Paint& paint) const;
    /// A round-headed opening that stands on the origin and runs from `back` to `front` along z.
    void arch(int half_width, int height, int back, int front, const Paint& paint) const;
    /// Capitals, five cells high and four apart, from the origin.
    void text(std::string_view letters, const Paint& paint) const;

    /// Evenly spread, and always the same for one place in the world.
    [[nodiscard]] std::uint32_t dice(std::uint32_t sides, const glm::ivec3& place = {}) const;

private:
    [[nodiscard]] glm::ivec3 to_world(const glm::ivec3& corner) const;

    GridBuilder* cells_;
    glm::ivec3 origin_{0};
    glm::ivec3 right_{1, 0, 0};
    glm::ivec3 front_{0, 0, 1};
};

} // namespace luxel::scene::street
