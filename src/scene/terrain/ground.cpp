#include "scene/terrain/ground.hpp"

#include "scene/terrain/noise.hpp"
#include "scene/terrain/paints.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <vector>

// Noise is dear, so it is taken on coarse lattices and interpolated.
namespace luxel::scene::terrain {
namespace {

constexpr int spot_shift = 2;
constexpr int spots_in_a_row = (chunk_side >> spot_shift) + 1;
constexpr int snow_line = 205;
constexpr float steepest_soil = 0.95F;

constexpr int lowest_cave = 4;
/// The rock that stays between a cave and a lake or a town.
constexpr float cave_roof = 12.0F;
constexpr float tunnel_radius = 0.085F;
constexpr float cavern_threshold = 0.62F;
constexpr float ore_threshold = 0.68F;

/// The rock at each height, from `deepest_fold` below the world up.
const std::vector<MaterialId>& strata() {
    static const std::vector<MaterialId> all = [] {
        std::vector<MaterialId> rocks(deepest_fold + 10, paints().basalt.first);
        Dice dice({1, 2, 3});
        for (int rock = 0; rocks.size() < world_height + (2 * deepest_fold);
             rock += dice.between(1, 3)) {
            rocks.insert(rocks.end(), dice.one_in(2) ? dice.between(2, 6) : dice.between(10, 26),
                         paints().rocks[rock % paints().rocks.size()].first);
        }
        return rocks;
    }();
    return all;
}

/// Tunnels run where x and y are both near zero. Caverns lie where z is high, and ores where w is
/// far from zero.
glm::vec4 underground_at(const glm::vec3& point) {
    const glm::vec4 coarse = noises(point / glm::vec3(88.0F, 44.0F, 88.0F));
    const glm::vec4 fine = noises((point / 19.0F) + 100.0F);
    glm::vec4 fields(glm::vec3(coarse) + (glm::vec3(fine) * glm::vec3(0.07F, 0.07F, 0.16F)),
                     fine.w);
    const float from_grotto = glm::length((point - grotto_centre) / glm::vec3(72.0F, 19.0F, 72.0F));
    fields.z = std::max(fields.z, cavern_threshold + 1.0F - from_grotto + (0.45F * fine.z));
    return fields;
}

bool is_in_tunnel(const glm::vec2& fields, float radius = tunnel_radius) {
    return glm::dot(fields, fields) < radius * radius;
}

/// Whether anything between these bounds of the fields is a cave.
bool may_be_hollow(const glm::vec4& least, const glm::vec4& most) {
    return most.z > cavern_threshold || is_in_tunnel(glm::clamp(glm::vec4(0.0F), least, most));
}

bool is_plain_rock(const glm::vec4& least, const glm::vec4& most) {
    return std::max(most.w, -least.w) <= ore_threshold && !may_be_hollow(least, most);
}

class Ground {
public:
    Ground(const Part& part, const Landscape& land)
        : part_(part), land_(&land), corner_(part.box.min & -chunk_side) {
        for (int z = 0; z < spots_in_a_row; ++z) {
            for (int x = 0; x < spots_in_a_row; ++x) {
                const Landscape::Spot spot =
                    land.at(glm::ivec2(corner_.x, corner_.z) + (glm::ivec2(x, z) << spot_shift));
                spots_[z][x] = {spot.height, spot.fold, spot.lushness, spot.tameness};
            }
        }
    }

    void draw_columns() {
        for_each_cell({part_.box.min, {part_.box.max.x, 1, part_.box.max.z}},
                      [&](const glm::ivec3& foot) { draw_column(foot); });
    }

    void draw_underground() const {
        const CellBox bricks = cubes_touching(
            {part_.box.min, {part_.box.max.x, highest_, part_.box.max.z}}, brick_shift);
        const CellBox lattice{bricks.min, bricks.max + 1};
        std::vector<glm::vec4> fields;
        fields.reserve(cell_count(lattice));
        for_each_cell(lattice, [&](const glm::ivec3& point) {
            fields.push_back(underground_at(point * brick_side));
        });
        for_each_cell(bricks, [&](const glm::ivec3& brick) {
            Corners corners{};
            for (std::size_t index = 0; index < corners.size(); ++index) {
                corners[index] = fields[place_in(lattice, brick + cube_position(index, 1))];
            }
            draw_brick(brick * brick_side, corners);
        });
    }

private:
    using Corners = std::array<glm::vec4, 8>;

    struct Column {
        /// The first cell that is above the ground.
        int top = 0;
        /// And the first that a tunnel, or a cavern, may not reach.
        int tunnel_limit = 0;
        int cavern_limit = 0;
    };

    [[nodiscard]] const Column& column_at(const glm::ivec3& cell) const {
        return columns_[cell.z - corner_.z][cell.x - corner_.x];
    }

    void draw_column(const glm::ivec3& foot) {
        const glm::ivec2 within{foot.x - corner_.x, foot.z - corner_.z};
        const glm::ivec2 low = within >> spot_shift;
        const glm::vec2 share = glm::vec2(within - (low << spot_shift)) / float{1U << spot_shift};
        const auto row = [&](int z) {
            return glm::mix(spots_[z][low.x], spots_[z][low.x + 1], share.x);
        };
        const glm::vec4 near = row(low.y);
        const glm::vec4 far = row(low.y + 1);
        const glm::vec4 mixed = glm::mix(near, far, share.y);
        const Landscape::Spot spot{mixed.x, mixed.y, mixed.z, mixed.w};
        const glm::vec2 rise{spots_[low.y][low.x + 1].x - spots_[low.y][low.x].x, far.x - near.x};

        const auto top = static_cast<int>(spot.height);
        const float wetness = glm::clamp((water_level + 12.0F - spot.height) / 8.0F, 0.0F, 1.0F);
        columns_[within.y][within.x] = {
            top, top - static_cast<int>(cave_roof * std::max(wetness, spot.tameness)),
            top - static_cast<int>(cave_roof)};
        highest_ = std::max(highest_, top);

        const std::size_t step = part_.box.size().x;
        MaterialId* cells = &part_.at(foot);
        const MaterialId* rocks = &strata()[static_cast<int>(deepest_fold - spot.fold)];
        for (int y = 0; y < top; ++y) {
            cells[y * step] = rocks[y];
        }
        const Cover cover = cover_at(foot, spot, glm::length(rise) / float{1U << spot_shift});
        for (int y = top - cover.depth; y < top; ++y) {
            cells[y * step] = y == top - 1 ? cover.surface : cover.filling;
        }
        for (int y = top; y < water_level; ++y) {
            cells[y * step] = paints().water.shade((water_level - 1 - top) / 2);
        }
    }

    /// What lies on the rock.
    struct Cover {
        MaterialId surface = air;
        MaterialId filling = air;
        int depth = 0;
    };

    [[nodiscard]] Cover cover_at(const glm::ivec3& foot, const Landscape::Spot& spot,
                                 float slope) const {
        const Paints& paint = paints();
        // Borders fray.
        const glm::vec4 jitter = signed_bytes(hash(foot));
        const float height = spot.height + (1.5F * jitter.x);
        const std::optional<Town>& town = land_->town();
        if (town && spot.tameness > 0.0F && town->has_street_at({foot.x, foot.z})) {
            return {paint.cobbles.mottled(foot), paint.masonry.first, 3};
        }
        if (height < water_level + 2.0F) {
            return {paint.sand.mottled(foot), paint.sand.first, 4};
        }
        const float altitude = height + spot.fold + (6.0F * jitter.y);
        if (altitude > snow_line + (30.0F * slope) - 25.0F) {
            return {paint.snow.mottled(foot), paint.snow.first, slope < 1.7F ? 3 : 0};
        }
        if (slope + (0.12F * jitter.z) > steepest_soil || altitude > tree_line + 15.0F) {
            return {};
        }
        return {paint.grass.shade(static_cast<int>((4.5F * spot.lushness) + 0.8F + jitter.w)),
                paint.soil.first, 4};
    }

    void draw_brick(const glm::ivec3& corner, const Corners& corners) const {
        glm::vec4 least = corners.front();
        glm::vec4 most = least;
        for (const glm::vec4& fields : corners) {
            least = glm::min(least, fields);
            most = glm::max(most, fields);
        }
        if (is_plain_rock(least, most)) {
            return;
        }
        const CellBox box = part_.box.within({corner, corner + brick_side});
        for (int z = box.min.z; z < box.max.z; ++z) {
            const float share = static_cast<float>(z - corner.z) / brick_side;
            const auto edge = [&](std::size_t index) {
                return glm::mix(corners[index], corners[index + 4], share);
            };
            const std::array edges{edge(0), edge(1), edge(2), edge(3)};
            for (int y = box.min.y; y < box.max.y; ++y) {
                const float height = static_cast<float>(y - corner.y) / brick_side;
                draw_row({box.min.x, y, z}, box.max.x, glm::mix(edges[0], edges[2], height),
                         glm::mix(edges[1], edges[3], height));
            }
        }
        if (may_be_hollow(least, most)) {
            draw_crystal(corner, most.z > cavern_threshold ? 9 : 40);
        }
    }

    /// `left` and `right` are the fields at the brick's sides.
    void draw_row(glm::ivec3 cell, int end, const glm::vec4& left, const glm::vec4& right) const {
        if (is_plain_rock(glm::min(left, right), glm::max(left, right))) {
            return;
        }
        const glm::vec4 step = (right - left) / float{brick_side};
        for (MaterialId* held = &part_.at(cell); cell.x < end; ++cell.x, ++held) {
            *held = dug(cell, *held, left + (step * static_cast<float>(cell.x & (brick_side - 1))));
        }
    }

    [[nodiscard]] MaterialId dug(const glm::ivec3& cell, MaterialId held,
                                 const glm::vec4& fields) const {
        const Column& column = column_at(cell);
        if ((fields.z > cavern_threshold && cell.y < column.cavern_limit) ||
            (is_in_tunnel(fields) && cell.y < column.tunnel_limit)) {
            return cell.y >= lowest_cave ? air : held;
        }
        if (std::abs(fields.w) > ore_threshold && cell.y < column.cavern_limit) {
            return fields.w > 0.0F ? coal_ : copper_;
        }
        return held;
    }

    /// In one of `rarity` bricks, if a cave has its floor at the chosen place.
    void draw_crystal(const glm::ivec3& corner, int rarity) const {
        Dice dice(corner);
        glm::ivec3 cell = corner + glm::ivec3{dice.between(0, 7), 0, dice.between(0, 7)};
        if (!dice.one_in(rarity) || part_.box.within({cell, cell + 1}).empty()) {
            return;
        }
        const glm::ivec3 up{0, 1, 0};
        const int end = std::min(corner.y + brick_side, column_at(cell).cavern_limit);
        for (cell.y = std::max(cell.y, lowest_cave); cell.y < end; ++cell.y) {
            if (part_.at(cell) == air && part_.at(cell - up) != air) {
                const int height = std::min(dice.between(1, 4), end - cell.y);
                part_.fill({cell, cell + glm::ivec3(1, height, 1)},
                           paints().crystals[dice.between(0, 1)].first);
                return;
            }
        }
    }

    Part part_;
    const Landscape* land_;
    glm::ivec3 corner_;
    MaterialId coal_ = paints().coal.first;
    MaterialId copper_ = paints().copper.first;
    /// Landscape::Spot's four numbers, by z and x.
    std::array<std::array<glm::vec4, spots_in_a_row>, spots_in_a_row> spots_{};
    std::array<std::array<Column, chunk_side>, chunk_side> columns_{};
    int highest_ = 1;
};

} // namespace

void draw_ground(const Part& part, const Landscape& land) {
    Ground ground(part, land);
    ground.draw_columns();
    ground.draw_underground();
}

bool is_near_tunnel(const glm::ivec3& cell) {
    return is_in_tunnel(underground_at(cell), 2.0F * tunnel_radius);
}

} // namespace luxel::scene::terrain
