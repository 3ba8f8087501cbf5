#include "scene/terrain/scenery.hpp"

#include "scene/terrain/ground.hpp"
#include "scene/terrain/noise.hpp"
#include "scene/terrain/paints.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace luxel::scene::terrain {
namespace {

constexpr int storey_height = 8;
constexpr int bay_width = 5;
constexpr int foundation_depth = 8;
/// Each square of 16 may have a tree, which reaches no further than this from its trunk.
constexpr int plot_shift = 4;
constexpr int widest_crown = 8;

glm::ivec3 on_ground(const Landscape& land, const glm::ivec2& place) {
    return {place.x, static_cast<int>(land.at(place).height), place.y};
}

/// In its own frame the ridge runs along x, and the origin is the low corner of its ground floor.
struct House {
    glm::ivec2 size{0};
    int storeys = 1;
    /// Otherwise it has two gables.
    bool has_spire = false;
    Paint wall;
    Paint roofing;
    int seed = 0;

    [[nodiscard]] int eaves() const { return storeys * storey_height; }
    /// With the overhang and the foundation.
    [[nodiscard]] CellBox box() const {
        return {{-1, -foundation_depth, -1}, {size.x + 1, eaves() + (2 * size.y), size.y + 1}};
    }

    /// `outside` is what was there before.
    [[nodiscard]] MaterialId at(const glm::ivec3& cell, MaterialId outside) const {
        const glm::ivec2 place{cell.x, cell.z};
        const glm::ivec2 inset = glm::min(place, size - 1 - place);
        const int depth = std::min(inset.x, inset.y);
        const int roof = eaves() + (has_spire ? 3 * depth : inset.y);
        if (!has_spire && inset.y / 2 == 2 && place.y == inset.y && place.x / 2 == 2 &&
            cell.y >= roof && cell.y < eaves() + 10) {
            return paints().masonry.mottled(cell);
        }
        if (cell.y >= roof) {
            return cell.y < roof + (has_spire ? 4 : 2) ? roofing.mottled(cell + seed) : outside;
        }
        if (depth < 0) {
            return outside;
        }
        if (cell.y <= 0) {
            return paints().masonry.mottled(cell + seed);
        }
        if (depth > 0) {
            return depth == 1 || cell.y % storey_height == 0 ? paints().wood.first : air;
        }
        return facade_at(inset.y == 0 ? cell.x : cell.z, cell, inset.y == 0);
    }

private:
    [[nodiscard]] MaterialId facade_at(int along, const glm::ivec3& cell, bool is_long_side) const {
        const Paints& paint = paints();
        const glm::ivec2 bay{along / bay_width, cell.y / storey_height};
        const glm::ivec2 within{along % bay_width, cell.y % storey_height};
        const bool is_opening = within.x == 2 || within.x == 3;
        if (is_opening && is_long_side && bay == glm::ivec2(1, 0) && within.y < 6) {
            return paint.wood.first;
        }
        if (is_opening && within.y >= 3 && within.y < 6 && bay.y < storeys) {
            const int side = is_long_side ? cell.z : cell.x + lot_side;
            return Dice({bay.x + seed, bay.y, side}).one_in(6) ? paint.lit_window.first
                                                               : paint.dark_window.first;
        }
        const bool is_beam = within.y == 0 || (within.x == 0 && bay.y > 0 && seed % 2 == 0);
        return is_beam && !has_spire ? paint.wood.first : wall.mottled(cell);
    }
};

void draw_house(const Part& part, const House& house, const glm::ivec3& middle, bool is_turned) {
    const auto turned = [&](const glm::ivec3& cell) {
        return is_turned ? glm::ivec3(cell.z, cell.y, cell.x) : cell;
    };
    const glm::ivec3 origin = middle - turned({house.size.x / 2, 0, house.size.y / 2});
    part.draw({origin + turned(house.box().min), origin + turned(house.box().max)},
              [&](const glm::ivec3& cell, MaterialId& held) {
                  held = house.at(turned(cell - origin), held);
              });
}

void draw_lamp_post(const Part& part, const glm::ivec3& foot) {
    const glm::ivec3 top = foot + glm::ivec3(0, 9, 0);
    part.fill({foot - glm::ivec3(0, 2, 0), top + glm::ivec3(1, 0, 1)}, paints().iron.first);
    part.fill({top, top + glm::ivec3(1, 2, 1)}, paints().lamplight.first);
    part.fill({top + glm::ivec3(-1, 2, -1), top + glm::ivec3(2, 3, 2)}, paints().iron.first);
}

/// A cone in tiers, or a ragged ball.
void draw_tree(const Part& part, const glm::ivec3& foot, bool is_conifer) {
    const Paints& paint = paints();
    Dice dice(foot);
    const int radius = dice.between(4, is_conifer ? 6 : widest_crown - 1);
    const int stem = dice.between(3, 6);
    const int crown = is_conifer ? (3 * radius) + dice.between(2, 7) : 2 * radius;
    const Paint& foliage = is_conifer       ? paint.needles
                           : dice.one_in(9) ? paint.autumn_leaves
                                            : paint.leaves;
    part.fill({foot - glm::ivec3(0, 3, 0), foot + glm::ivec3(1, stem + radius, 1)},
              paint.wood.first);
    const glm::ivec3 base = foot + glm::ivec3(0, stem, 0);
    part.draw(
        {base - glm::ivec3(radius, 0, radius), base + glm::ivec3(radius + 1, crown, radius + 1)},
        [&](const glm::ivec3& cell, MaterialId& held) {
            const glm::ivec3 offset = cell - base;
            const float up = (static_cast<float>(offset.y) + 0.5F) / static_cast<float>(crown);
            const float tier = 1.0F - (0.2F * static_cast<float>(offset.y % 3));
            const float share =
                is_conifer ? (1.0F - up) * (1.0F - up) * tier * tier : 4.0F * up * (1.0F - up);
            const float room = (share * static_cast<float>(radius * radius)) + 0.5F;
            const auto away = static_cast<float>((offset.x * offset.x) + (offset.z * offset.z));
            if (away < room && held == air && (away < 0.6F * room || hash(cell) % 3 != 0)) {
                held = foliage.mottled(cell >> 1);
            }
        });
}

void draw_lot(const Part& part, const Landscape& land, const Town& town, const glm::ivec2& lot) {
    const Paints& paint = paints();
    const glm::ivec2 corner = town.centre + (lot * lot_side);
    draw_lamp_post(part, on_ground(land, corner + street_half_width));
    draw_lamp_post(part, on_ground(land, corner + lot_side - 1 - street_half_width));

    const glm::ivec3 middle = on_ground(land, corner + (lot_side / 2));
    Dice dice(middle);
    const auto walls = [&](int least, int most) {
        return (dice.between(least, most) * bay_width) + 1;
    };
    if (lot == glm::ivec2(0, -1)) {
        draw_house(part,
                   {walls(3, 3) * glm::ivec2(1), 6, true, paint.masonry, paint.roofings.back()},
                   middle, false);
    } else if (dice.one_in(9)) {
        draw_tree(part, middle, false);
    } else {
        const House house{.size = {walls(4, 5), walls(3, 4)},
                          .storeys =
                              dice.between(1, 2) + (glm::length(glm::vec2(lot)) < 2.5F ? 1 : 0),
                          .wall = paint.plasters[dice.between(0, 4)],
                          .roofing = paint.roofings[dice.between(0, 2)],
                          .seed = dice.between(0, 9999)};
        draw_house(part, house, middle, dice.one_in(2));
    }
}

void draw_plot(const Part& part, const Landscape& land, const glm::ivec3& plot) {
    Dice dice(plot);
    const glm::ivec2 place = (glm::ivec2(plot.x, plot.z) * (1 << plot_shift)) +
                             glm::ivec2{dice.between(1, 14), dice.between(1, 14)};
    const Landscape::Spot spot = land.at(place);
    const glm::ivec3 foot{place.x, static_cast<int>(spot.height), place.y};
    const float chance =
        0.03F + glm::smoothstep(0.45F, 0.8F, spot.lushness) - (2.0F * spot.tameness);
    if (static_cast<float>(dice.between(0, 99)) >= 100.0F * chance || foot.y < water_level + 3 ||
        foot.y > tree_line - dice.between(0, 30)) {
        return;
    }
    const glm::vec2 rise{land.at(place + glm::ivec2(2, 0)).height - spot.height,
                         land.at(place + glm::ivec2(0, 2)).height - spot.height};
    if (glm::length(rise) < 1.8F && !is_near_tunnel(foot)) {
        draw_tree(part, foot, foot.y > dice.between(60, 110));
    }
}

} // namespace

void draw_town(const Part& part, const Landscape& land) {
    const std::optional<Town>& town = land.town();
    if (!town) {
        return;
    }
    const glm::ivec2 first = town->lot_at({part.box.min.x, part.box.min.z});
    const glm::ivec2 last = town->lot_at({part.box.max.x - 1, part.box.max.z - 1});
    for_each_cell({{first, 0}, {last + 1, 1}}, [&](const glm::ivec2& lot) {
        if (town->has_lot(lot)) {
            draw_lot(part, land, *town, lot);
        }
    });
}

void draw_forest(const Part& part, const Landscape& land) {
    CellBox plots =
        cubes_touching({part.box.min - widest_crown, part.box.max + widest_crown}, plot_shift);
    plots.max.y = plots.min.y + 1;
    for_each_cell(plots, [&](const glm::ivec3& plot) { draw_plot(part, land, plot); });
}

} // namespace luxel::scene::terrain
