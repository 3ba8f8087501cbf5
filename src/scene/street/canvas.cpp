#include "scene/street/canvas.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <cmath>
#include <map>
#include <utility>

namespace luxel::scene::street {
namespace {

std::uint32_t scramble(const glm::ivec3& place) {
    const std::uint64_t bits = CoordinateHash{}(place);
    return static_cast<std::uint32_t>(((bits ^ (bits >> 29U)) * 0xD1342543DE82EF95U) >> 32U);
}

MaterialId shade_at(const Paint& paint, const glm::ivec3& cell) {
    constexpr int keep_positive = 1 << 12;
    const glm::ivec3 place = cell + keep_positive;
    const int course = place.y / paint.grain.y;
    const int row = (place.z + (course * paint.grain.z / 2)) / paint.grain.z;
    const int block = (place.x + ((course + row) * paint.grain.x / 2)) / paint.grain.x;
    return static_cast<MaterialId>(paint.first + (scramble({block, course, row}) % paint.shades));
}

/// The letters that the street's signs need. Each octal digit is a row of three cells, top first.
unsigned glyph(char letter) {
    static const std::map<char, unsigned> glyphs{{'A', 025755}, {'C', 074447}, {'E', 074647},
                                                 {'F', 074644}, {'L', 044447}, {'U', 055557},
                                                 {'X', 055255}};
    return glyphs.at(letter);
}

} // namespace

Canvas Canvas::at(const glm::ivec3& origin, int quarter_turns) const {
    Canvas moved = *this;
    moved.origin_ = to_world(origin);
    for (int turn = 0; turn < (quarter_turns & 3); ++turn) {
        moved.front_ = std::exchange(moved.right_, -moved.front_);
    }
    return moved;
}

void Canvas::box(const glm::ivec3& corner, const glm::ivec3& opposite, const Paint& paint) const {
    const CellBox cells{.min = glm::min(to_world(corner), to_world(opposite)),
                        .max = glm::max(to_world(corner), to_world(opposite))};
    if (paint.shades == 1) {
        cells_->fill(cells, paint.first);
        return;
    }
    for (int z = cells.min.z; z < cells.max.z; ++z) {
        for (int y = cells.min.y; y < cells.max.y; ++y) {
            for (int x = cells.min.x; x < cells.max.x; ++x) {
                cells_->set({x, y, z}, shade_at(paint, {x, y, z}));
            }
        }
    }
}

void Canvas::cylinder(float radius, int bottom, int top, const Paint& paint) const {
    const auto reach = static_cast<int>(std::ceil(radius));
    shape({-reach, bottom, -reach}, {reach, top, reach}, paint, [&](const glm::vec3& point) {
        return glm::length(glm::vec2(point.x, point.z)) < radius;
    });
}

void Canvas::arch(int half_width, int height, int back, int front, const Paint& paint) const {
    const auto radius = static_cast<float>(half_width);
    const auto spring = static_cast<float>(height - half_width);
    shape({-half_width, 0, back}, {half_width, height, front}, paint, [&](const glm::vec3& point) {
        return point.y < spring || glm::length(glm::vec2(point.x, point.y - spring)) < radius;
    });
}

void Canvas::text(std::string_view letters, const Paint& paint) const {
    int left = 0;
    for (const char letter : letters) {
        for (int bit = 0; bit < 15; ++bit) {
            if (((glyph(letter) >> bit) & 1U) != 0) {
                cell({left + 2 - (bit % 3), bit / 3, 0}, paint);
            }
        }
        left += 4;
    }
}

std::uint32_t Canvas::dice(std::uint32_t sides, const glm::ivec3& place) const {
    return scramble(to_world(place)) % sides;
}

glm::ivec3 Canvas::to_world(const glm::ivec3& corner) const {
    return origin_ + (right_ * corner.x) + glm::ivec3(0, corner.y, 0) + (front_ * corner.z);
}

} // namespace luxel::scene::street
