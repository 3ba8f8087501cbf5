#include "scene/street/props.hpp"

#include "scene/street/paints.hpp"

#include <glm/geometric.hpp>

#include <array>
#include <cmath>

namespace luxel::scene::street {
namespace {

/// A ball with a ragged skin, which lets flecks of sun through.
void draw_leaf_cluster(const Canvas& canvas, int radius, const Paint& foliage) {
    canvas.shape(glm::ivec3(-radius), glm::ivec3(radius), foliage, [&](const glm::vec3& point) {
        const auto bite = static_cast<float>(canvas.dice(3, glm::floor(point)));
        return glm::length(point * glm::vec3(1.0F, 1.25F, 1.0F)) + bite <
               static_cast<float>(radius);
    });
}

void draw_bowl(const Canvas& canvas, int radius) {
    const Paints& paint = paints();
    const auto rim = static_cast<float>(radius);
    canvas.cylinder(rim * 0.5F, -3, -2, paint.verdigris);
    canvas.cylinder(rim * 0.8F, -2, -1, paint.verdigris);
    canvas.cylinder(rim, -1, 1, paint.verdigris);
    canvas.cylinder(rim - 1.2F, 0, 1, paint.water);
}

/// Water that leaves the origin along z and falls in a parabola.
void draw_jet(const Canvas& canvas, int drop) {
    for (int fallen = 0; fallen < drop; ++fallen) {
        const auto forward = static_cast<int>(1.5F * std::sqrt(static_cast<float>(fallen)));
        canvas.cell({0, -fallen, forward}, paints().spray);
    }
}

void draw_chair(const Canvas& canvas) {
    const Paints& paint = paints();
    for (const int x : {-2, 1}) {
        canvas.box({x, 0, 1}, {x + 1, 4, 2}, paint.wood);
        canvas.box({x, 0, -2}, {x + 1, 9, -1}, paint.wood);
    }
    canvas.box({-2, 4, -2}, {2, 5, 2}, paint.boards);
    canvas.box({-2, 7, -2}, {2, 9, -1}, paint.wood);
}

} // namespace

void draw_fountain(const Canvas& canvas) {
    const Paints& paint = paints();
    canvas.cylinder(27.0F, -1, 0, paint.flagstones);
    canvas.cylinder(22.0F, 0, 1, paint.dark_stone);
    canvas.cylinder(19.0F, 1, 4, paint.stone);
    canvas.cylinder(20.0F, 4, 5, paint.trim);
    canvas.cylinder(17.0F, 4, 5, hollow);
    canvas.cylinder(17.0F, 1, 4, paint.water);
    canvas.cylinder(4.0F, 1, 7, paint.dark_stone);
    canvas.cylinder(2.2F, 7, 24, paint.verdigris);
    draw_bowl(canvas.at({0, 15, 0}), 9);
    draw_bowl(canvas.at({0, 25, 0}), 5);
    canvas.cylinder(1.0F, 25, 33, paint.brass);
    canvas.cylinder(2.0F, 29, 32, paint.brass);
    for (int side = 0; side < 4; ++side) {
        draw_jet(canvas.at({0, 0, 0}, side).at({0, 15, 9}), 12);
    }
}

void draw_tree(const Canvas& canvas, int trunk_height, int crown_radius, const Paint& foliage) {
    constexpr int clusters = 15;
    const Paints& paint = paints();
    canvas.cylinder(6.0F, 0, 1, paint.dark_stone);
    canvas.cylinder(4.5F, 0, 2, paint.grass);
    canvas.cylinder(1.8F, 0, trunk_height, paint.wood);
    const Canvas fork = canvas.at({0, trunk_height - 2, 0});
    for (int cluster = 0; cluster < clusters; ++cluster) {
        // A golden-angle spiral up a dome spreads the boughs evenly.
        const float rise = static_cast<float>(cluster) / clusters;
        const float angle = 2.4F * static_cast<float>(cluster + canvas.dice(7));
        const float growth = 0.6F + (0.1F * static_cast<float>(canvas.dice(4, {0, cluster, 0})));
        const float spread = std::sqrt(1.0F - (rise * rise));
        const glm::vec3 tip =
            static_cast<float>(crown_radius) * growth *
            glm::vec3(spread * std::cos(angle), 0.35F + (1.1F * rise), spread * std::sin(angle));
        for (int step = 0; step < 2 * crown_radius; ++step) {
            fork.cell(glm::floor(tip * static_cast<float>(step) / (2.0F * float(crown_radius))),
                      paint.wood);
        }
        const Canvas bough = fork.at(tip);
        draw_leaf_cluster(bough, (crown_radius / 3) + 1 + static_cast<int>(bough.dice(3)), foliage);
    }
}

void draw_potted_shrub(const Canvas& canvas, const Paint& foliage) {
    canvas.cylinder(2.0F, 0, 3, paints().tiles);
    canvas.cylinder(2.8F, 3, 4, paints().tiles);
    draw_leaf_cluster(canvas.at({0, 7, 0}), 5, foliage);
}

void draw_lantern(const Canvas& canvas) {
    const Paints& paint = paints();
    canvas.box({0, -1, 0}, {1, 0, 1}, paint.iron);
    canvas.box({-1, -2, -1}, {2, -1, 2}, paint.iron);
    canvas.box({-2, -3, -2}, {3, -2, 3}, paint.iron);
    canvas.box({-1, -6, -1}, {2, -3, 2}, paint.lamplight);
    canvas.box({-1, -7, -1}, {2, -6, 2}, paint.iron);
}

void draw_lamp_post(const Canvas& canvas) {
    const Paints& paint = paints();
    canvas.box({-1, 0, -1}, {2, 5, 2}, paint.iron);
    canvas.box({0, 5, 0}, {1, 30, 1}, paint.iron);
    canvas.box({-2, 26, 0}, {3, 27, 1}, paint.iron);
    draw_lantern(canvas.at({0, 37, 0}));
}

void draw_bench(const Canvas& canvas) {
    const Paints& paint = paints();
    for (const int x : {-7, 6}) {
        canvas.box({x, 0, 1}, {x + 1, 4, 2}, paint.iron);
        canvas.box({x, 0, -3}, {x + 1, 9, -2}, paint.iron);
    }
    canvas.box({-8, 4, -2}, {8, 5, 2}, paint.green);
    canvas.box({-8, 6, -2}, {8, 7, -1}, paint.green);
    canvas.box({-8, 8, -2}, {8, 9, -1}, paint.green);
}

void draw_table_for_two(const Canvas& canvas, const Paint& cloth) {
    const Paints& paint = paints();
    canvas.cylinder(2.0F, 0, 1, paint.iron);
    canvas.cylinder(1.0F, 1, 7, paint.iron);
    canvas.cylinder(4.0F, 7, 8, cloth);
    canvas.cell({1, 8, -1}, paint.yellow);
    canvas.box({-2, 8, 0}, {-1, 11, 1}, paint.glass);
    draw_chair(canvas.at({-7, 0, 0}, 1));
    draw_chair(canvas.at({7, 0, 0}, -1));
}

void draw_parasol(const Canvas& canvas, const Paint& stripe) {
    canvas.box({0, 0, 0}, {1, 27, 1}, paints().wood);
    for (int ring = 0; ring < 6; ++ring) {
        canvas.cylinder(12.0F - (2.0F * static_cast<float>(ring)), 20 + ring, 21 + ring,
                        ring % 2 == 0 ? stripe : paints().linen);
    }
}

void draw_produce_crates(const Canvas& canvas) {
    const Paints& paint = paints();
    int left = -10;
    for (const Paint& produce : {paint.geraniums, paint.yellow, paint.leaves}) {
        canvas.box({left, 0, -3}, {left + 6, 6, 3}, paint.boards);
        canvas.shape({left + 1, 5, -2}, {left + 5, 8, 2}, produce, [&](const glm::vec3& point) {
            return point.y < 7.0F || canvas.dice(2, point) == 0;
        });
        left += 7;
    }
}

void draw_bunting(const Canvas& canvas, int length) {
    const Paints& paint = paints();
    const std::array flags{paint.red, paint.linen, paint.blue, paint.yellow, paint.green};
    for (int x = 0; x < length; ++x) {
        const int y = -40 * x * (length - x) / (length * length);
        canvas.cell({x, y, 0}, paint.linen);
        if (x % 6 == 3) {
            const Paint& flag = flags[x / 6 % flags.size()];
            canvas.box({x - 1, y - 2, 0}, {x + 2, y, 1}, flag);
            canvas.box({x, y - 4, 0}, {x + 1, y - 2, 1}, flag);
        }
    }
}

void draw_sign(const Canvas& canvas, std::string_view letters, const Paint& glow) {
    const int length = (4 * static_cast<int>(letters.size())) + 3;
    canvas.box({0, 0, -1}, {length, 9, 1}, paints().soot);
    canvas.at({2, 2, 0}).text(letters, glow);
}

} // namespace luxel::scene::street
