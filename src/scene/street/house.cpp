#include "scene/street/house.hpp"

#include "scene/street/paints.hpp"
#include "scene/street/props.hpp"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>

namespace luxel::scene::street {
namespace {

constexpr int upper_floor_height = 27;

/// The foot of the middle of a bay.
Canvas bay_at(const Canvas& facade, int bay, int height = 0) {
    return facade.at({(bay * bay_width) + (bay_width / 2), height, 0});
}

/// Glass set back in the wall, with a space behind it.
void draw_pane(const Canvas& canvas, int half_width, int height, bool lit) {
    const Paints& paint = paints();
    canvas.box({-half_width, 0, -6}, {half_width, height, 1}, hollow);
    canvas.box({-half_width, 0, -7}, {half_width, height, -6}, paint.soot);
    canvas.box({-half_width, 0, -2}, {half_width, height, -1},
               lit ? paint.lit_window : paint.glass);
}

/// Hangs below and in front of the origin.
void draw_flower_box(const Canvas& canvas) {
    const Paints& paint = paints();
    canvas.box({-4, -2, 1}, {4, 0, 4}, paint.wood);
    canvas.box({-4, 0, 1}, {4, 1, 4}, paint.leaves);
    canvas.shape({-4, 0, 1}, {4, 3, 5}, paint.geraniums,
                 [&](const glm::vec3& point) { return canvas.dice(3, point) == 0; });
}

void draw_window(const Canvas& canvas, const Paint& shutters) {
    const Paints& paint = paints();
    draw_pane(canvas, 4, 14, canvas.dice(6) == 0);
    canvas.box({0, 0, -2}, {1, 14, -1}, paint.trim);
    canvas.box({-4, 9, -2}, {4, 10, -1}, paint.trim);
    canvas.box({-5, -1, -1}, {5, 0, 2}, paint.trim);
    canvas.box({-5, 14, -1}, {5, 16, 1}, paint.trim);
    canvas.box({-7, 0, 0}, {-4, 14, 1}, shutters);
    canvas.box({4, 0, 0}, {7, 14, 1}, shutters);
    if (canvas.dice(5) < 2) {
        draw_flower_box(canvas);
    }
}

void draw_door(const Canvas& canvas, const Paint& color) {
    const Paints& paint = paints();
    canvas.arch(7, 26, -1, 1, paint.stone);
    canvas.arch(5, 24, -2, 1, hollow);
    canvas.arch(5, 24, -3, -2, paint.lit_window);
    canvas.box({-5, 0, -3}, {5, 20, -2}, color);
    canvas.cell({2, 10, -2}, paint.brass);
    canvas.box({-7, 0, -2}, {7, 1, 3}, paint.dark_stone);
}

void draw_balcony(const Canvas& canvas, int width) {
    const Paints& paint = paints();
    canvas.box({0, 0, 0}, {width + 1, 1, 7}, paint.trim);
    canvas.box({0, 8, 0}, {width + 1, 9, 7}, paint.trim);
    canvas.box({1, 8, 0}, {width, 9, 6}, hollow);
    for (int x = 0; x <= width; x += 4) {
        canvas.box({x, 1, 6}, {x + 1, 8, 7}, paint.trim);
    }
    for (int z = 0; z < 6; z += 3) {
        canvas.box({0, 1, z}, {1, 8, z + 1}, paint.trim);
        canvas.box({width, 1, z}, {width + 1, 8, z + 1}, paint.trim);
    }
    for (int x = 6; x < width - 8; x += bay_width) {
        draw_flower_box(canvas.at({x + 2, 8, 6}));
    }
}

void draw_awning(const Canvas& canvas, int width, const Paint& stripe) {
    constexpr int reach = 14;
    for (int x = 0; x < width; ++x) {
        const Paint& cloth = x / 3 % 2 == 0 ? stripe : paints().linen;
        for (int z = 0; z < reach; ++z) {
            canvas.box({x, (-z / 2) - 1, z}, {x + 1, (-z / 2) + (z % 2 == 0 ? 1 : 0), z + 1},
                       cloth);
        }
        const int scallop = x % 3 == 1 ? 4 : 3;
        canvas.box({x, (-reach / 2) - scallop + 1, reach - 1}, {x + 1, -reach / 2, reach}, cloth);
    }
}

/// One outer wall, with the windows of the floors from `first_floor` up; 0 is the ground floor.
void draw_wall(const Canvas& canvas, const House& house, int width, int first_floor) {
    const Paints& paint = paints();
    const int height = ground_floor_height + (house.upper_floors * upper_floor_height);
    canvas.box({0, 0, -1}, {width, height, 0}, house.wall);
    canvas.box({0, 0, -1}, {width, 5, 0}, paint.dark_stone);
    if (first_floor > house.upper_floors) {
        return;
    }
    canvas.box({0, ground_floor_height - 1, 0}, {width, ground_floor_height, 1}, paint.trim);
    canvas.box({0, height - 2, 0}, {width, height, 1}, paint.trim);
    for (int floor = first_floor; floor <= house.upper_floors; ++floor) {
        const int sill =
            floor == 0 ? 11 : ground_floor_height + 6 + ((floor - 1) * upper_floor_height);
        for (int bay = 0; bay < width / bay_width; ++bay) {
            draw_window(bay_at(canvas, bay, sill), house.shutters);
        }
    }
}

/// Courses that step inwards until they meet.
void draw_roof_slopes(const Canvas& canvas, const House& house) {
    constexpr int overhang = 3;
    constexpr int thickness = 4;
    const glm::ivec3 up{0, 1, 0};
    const glm::ivec3 sloping{house.roof == Roof::eaves_to_street ? 0 : 1, 0,
                             house.roof == Roof::gable_to_street ? 0 : 1};
    const glm::ivec3 gabled = glm::ivec3(1, 0, 1) - sloping;
    CellBox course{.min = {-overhang, 0, -house_depth - overhang},
                   .max = {house.width() + overhang, 1, overhang}};
    const auto paint_inside = [&](const glm::ivec3& margin, const Paint& paint) {
        if (const CellBox part{course.min + margin, course.max - margin}; !part.empty()) {
            canvas.box(part.min, part.max, paint);
        }
    };
    while (!course.empty()) {
        paint_inside(gabled, house.roofing);
        if (house.roof != Roof::hipped) {
            paint_inside((sloping * thickness) + gabled, hollow);
            paint_inside((sloping * thickness) + (gabled * overhang), house.wall);
        }
        const int run = house.roof == Roof::gable_to_street ? 1 : 1 + (course.min.y % 2);
        course = {.min = course.min + (sloping * run) + up,
                  .max = course.max - (sloping * run) + up};
    }
}

void draw_roof(const Canvas& canvas, const House& house) {
    draw_roof_slopes(canvas, house);
    const Paints& paint = paints();
    const Canvas chimney = canvas.at({8 + static_cast<int>(canvas.dice(8)), 0, -22});
    chimney.box({0, 0, 0}, {5, 26, 6}, paint.brick);
    chimney.box({-1, 26, -1}, {6, 27, 7}, paint.stone);
    chimney.box({1, 27, 2}, {3, 30, 4}, paint.tiles);
    if (house.roof == Roof::gable_to_street) {
        const Canvas attic = canvas.at({house.width() / 2, 4, 0});
        attic.arch(5, 13, -1, 1, paint.trim);
        attic.at({0, 1, 0}).arch(4, 11, -1, 1, hollow);
        attic.at({0, 1, 0}).arch(4, 11, -2, -1, paint.glass);
    }
}

void draw_clock(const Canvas& canvas) {
    const Paints& paint = paints();
    const auto disc = [&](int radius, int front, const Paint& color) {
        canvas.shape({-radius, -radius, 0}, {radius, radius, front}, color,
                     [&](const glm::vec3& point) {
                         return glm::length(glm::vec2(point)) < static_cast<float>(radius);
                     });
    };
    disc(12, 1, paint.brass);
    disc(10, 1, paint.blue);
    canvas.box({-1, -1, 1}, {1, 8, 2}, paint.linen);
    canvas.box({-1, -1, 1}, {6, 1, 2}, paint.linen);
}

} // namespace

void draw_house(const Canvas& canvas, const House& house) {
    const int width = house.width();
    const int height = ground_floor_height + (house.upper_floors * upper_floor_height);
    const int blank = house.upper_floors + 1;
    canvas.box({0, 0, -house_depth}, {width, height, 0}, paints().trim);
    draw_wall(canvas.at({0, 0, -house_depth}, -1), house, house_depth, house.free_left ? 0 : blank);
    draw_wall(canvas.at({width, 0, 0}, 1), house, house_depth, house.free_right ? 0 : blank);
    draw_wall(canvas.at({width, 0, -house_depth}, 2), house, width, 0);
    draw_wall(canvas, house, width, 1);
    if (house.balcony) {
        draw_balcony(canvas.at({2, ground_floor_height + 1, 0}), width - 4);
    }
    draw_roof(canvas.at({0, height, 0}), house);
}

void draw_door_and_windows(const Canvas& canvas, const House& house) {
    for (int bay = 0; bay < house.bays; ++bay) {
        if (bay == house.bays / 2) {
            draw_door(bay_at(canvas, bay), house.shutters);
        } else {
            draw_window(bay_at(canvas, bay, 11), house.shutters);
        }
    }
}

void draw_shop_front(const Canvas& canvas, const House& house, const Paint& color) {
    canvas.box({1, 0, -2}, {house.width() - 1, 27, 1}, paints().wood);
    draw_door(bay_at(canvas, 0), color);
    for (int bay = 1; bay < house.bays; ++bay) {
        const Canvas window = bay_at(canvas, bay, 6);
        draw_pane(window, 7, 17, bay % 2 == 0);
        window.box({0, 0, -2}, {1, 17, -1}, paints().wood);
        window.box({-7, 11, -2}, {7, 12, -1}, paints().wood);
    }
    draw_awning(canvas.at({1, 33, 0}), house.width() - 2, color);
}

void draw_arcade(const Canvas& canvas, const House& house) {
    constexpr int depth = 28;
    const Paints& paint = paints();
    const int width = house.width();
    const int ceiling = ground_floor_height - 3;
    canvas.box({0, 0, -4}, {width, ground_floor_height - 1, 0}, paint.stone);
    canvas.box({0, 0, -depth - 1}, {width, ceiling, -depth}, house.wall);
    canvas.box({2, 0, -depth}, {width - 2, ceiling, -4}, hollow);
    draw_door_and_windows(canvas.at({0, 0, -depth}), house);
    for (int bay = 0; bay < house.bays; ++bay) {
        const Canvas opening = bay_at(canvas, bay);
        opening.arch(8, 30, -4, 0, hollow);
        opening.box({-1, 30, 0}, {1, 34, 1}, paint.trim);
        draw_lantern(opening.at({0, ceiling, -16}));
        for (const int x : {-10, 7}) {
            opening.box({x, 0, -5}, {x + 3, 3, 1}, paint.dark_stone);
            opening.box({x, 20, -5}, {x + 3, 21, 1}, paint.trim);
        }
        opening.box({9, ceiling - 2, -depth}, {11, ceiling, -4}, paint.wood);
    }
}

void draw_clock_tower(const Canvas& canvas) {
    constexpr int half = 24;
    constexpr int belfry = 108;
    constexpr int eaves = belfry + 26;
    const Paints& paint = paints();
    canvas.box({-half, 0, -half}, {half, belfry, half}, paint.trim);
    for (int side = 0; side < 4; ++side) {
        const Canvas face = canvas.at({0, 0, 0}, side).at({0, 0, half});
        face.box({-half, 0, -1}, {half, belfry, 0}, paint.brick);
        face.box({-half - 1, 0, -4}, {4 - half, belfry, 1}, paint.stone);
        face.box({-half - 2, 58, 0}, {half + 2, 60, 2}, paint.trim);
        face.box({-half - 2, belfry - 2, 0}, {half + 2, belfry, 2}, paint.trim);
        draw_clock(face.at({0, 84, 0}));
        face.box({2 - half, belfry, -6}, {half - 2, eaves, -2}, paint.stone);
        for (const int x : {-12, 0, 12}) {
            face.at({x, belfry + 4, 0}).arch(4, 18, -6, -2, hollow);
        }
    }
    canvas.arch(18, 48, -half - 1, half + 1, paint.stone);
    canvas.arch(15, 45, -half - 1, half + 1, hollow);
    canvas.cylinder(6.0F, belfry + 8, belfry + 11, paint.brass);
    canvas.cylinder(4.0F, belfry + 11, eaves, paint.brass);
    int y = eaves;
    for (int reach = half + 1; reach > 0; --reach) {
        const int rise = reach > 16 ? 1 : 2;
        canvas.box({-reach, y, -reach}, {reach, y + rise, reach}, paint.verdigris);
        y += rise;
    }
    canvas.box({0, y, 0}, {1, y + 10, 1}, paint.brass);
    canvas.box({1, y + 6, 0}, {7, y + 10, 1}, paint.red);
}

} // namespace luxel::scene::street
