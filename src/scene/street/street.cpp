#include "scene/street/street.hpp"

#include "scene/street/house.hpp"
#include "scene/street/paints.hpp"
#include "scene/street/props.hpp"
#include "scene/street/room.hpp"

// The street runs along -Z, from a square with a fountain to a clock tower. The sun stands over the
// garden on the left, and falls on the fronts of the houses on the right.
namespace luxel::scene {
namespace street {
namespace {

constexpr int facade_x = 60;
constexpr int kerb_x = 40;
constexpr int near_z = 160;
constexpr int far_z = -190;

void draw_paving(const Canvas& world) {
    const Paints& paint = paints();
    constexpr int edge_x = facade_x + house_depth + 10;
    constexpr int end_z = far_z - 110;
    world.box({-edge_x, -1, end_z}, {edge_x, 0, near_z}, paint.cobbles);
    for (const int side : {-1, 1}) {
        world.box({side * kerb_x, 0, far_z}, {side * edge_x, 1, near_z}, paint.flagstones);
        world.box({side * kerb_x, 0, far_z}, {side * (kerb_x + 2), 1, near_z}, paint.dark_stone);
    }
    world.box({-edge_x + 4, 1, 28}, {-facade_x - 2, 2, near_z - 4}, paint.grass);
}

/// Draws a house on the left (`side` -1) or right (1) whose facade's left edge is at `z`, and
/// returns its canvas.
Canvas build_on(const Canvas& world, int side, int z, const House& house) {
    const Canvas canvas = world.at({side * facade_x, 1, z}, -side);
    draw_house(canvas, house);
    return canvas;
}

void draw_sunny_side(const Canvas& world) {
    const Paints& paint = paints();
    const House end{.bays = 3,
                    .upper_floors = 2,
                    .wall = paint.sage,
                    .shutters = paint.linen,
                    .roof = Roof::hipped,
                    .roofing = paint.slates};
    draw_door_and_windows(build_on(world, 1, far_z, end), end);

    const House home{.bays = 3,
                     .upper_floors = 1,
                     .wall = paint.rose,
                     .shutters = paint.blue,
                     .roof = Roof::gable_to_street,
                     .roofing = paint.tiles};
    draw_room(build_on(world, 1, -130, home));

    const House hall{.bays = 5,
                     .upper_floors = 2,
                     .wall = paint.ochre,
                     .shutters = paint.green,
                     .roof = Roof::hipped,
                     .roofing = paint.tiles};
    draw_arcade(build_on(world, 1, -70, hall), hall);

    const House cafe{.bays = 3,
                     .upper_floors = 1,
                     .wall = paint.powder_blue,
                     .shutters = paint.blue,
                     .roof = Roof::gable_to_street,
                     .roofing = paint.tiles,
                     .balcony = true,
                     .free_right = true};
    draw_shop_front(build_on(world, 1, 30, cafe), cafe, paint.red);
    draw_sign(world.at({facade_x - 19, 50, 29}), "CAFE", paint.neon);
}

void draw_shady_side(const Canvas& world) {
    const Paints& paint = paints();
    const House grocer{.bays = 3,
                       .upper_floors = 1,
                       .wall = paint.coral,
                       .shutters = paint.green,
                       .roof = Roof::eaves_to_street,
                       .roofing = paint.tiles,
                       .free_left = true};
    draw_shop_front(build_on(world, -1, 20, grocer), grocer, paint.green);

    const House inn{.bays = 2,
                    .upper_floors = 2,
                    .wall = paint.cream,
                    .shutters = paint.red,
                    .roof = Roof::gable_to_street,
                    .roofing = paint.slates,
                    .balcony = true,
                    .free_right = true};
    draw_door_and_windows(build_on(world, -1, -40, inn), inn);
    draw_sign(world.at({-facade_x, 48, -39}), "LUXEL", paint.lamplight);

    const House works{.bays = 4,
                      .upper_floors = 1,
                      .wall = paint.brick,
                      .shutters = paint.blue,
                      .roof = Roof::hipped,
                      .roofing = paint.slates,
                      .free_left = true};
    draw_shop_front(build_on(world, -1, far_z + works.width(), works), works, paint.yellow);
}

void draw_far_end(const Canvas& world) {
    const Paints& paint = paints();
    const House left{.bays = 4,
                     .upper_floors = 1,
                     .wall = paint.powder_blue,
                     .shutters = paint.linen,
                     .roofing = paint.tiles,
                     .free_left = true};
    const House right{.bays = 4,
                      .upper_floors = 1,
                      .wall = paint.cream,
                      .shutters = paint.green,
                      .roofing = paint.tiles,
                      .free_right = true};
    for (const auto& [x, house] : {std::pair{-24 - left.width(), left}, {24, right}}) {
        const Canvas canvas = world.at({x, 0, far_z - 4});
        draw_house(canvas, house);
        draw_door_and_windows(canvas, house);
    }
    draw_clock_tower(world.at({0, 0, far_z - 22}));
    draw_tree(world.at({10, 0, far_z - 90}), 18, 20, paint.leaves);
}

void draw_furniture(const Canvas& world) {
    const Paints& paint = paints();
    draw_fountain(world.at({6, 0, 30}));
    for (const int z : {14, -50, -136}) {
        draw_lamp_post(world.at({kerb_x + 3, 1, z}));
    }
    for (const int z : {30, -56, -104}) {
        draw_lamp_post(world.at({-kerb_x - 4, 1, z}));
    }
    draw_bunting(world.at({-facade_x, 60, -72}), 2 * facade_x);
    draw_bunting(world.at({-facade_x, 60, -128}), 2 * facade_x);

    draw_tree(world.at({-76, 1, 50}), 30, 20, paint.blossom);
    draw_tree(world.at({-76, 1, 138}), 30, 22, paint.leaves);
    draw_tree(world.at({-110, 1, 92}), 30, 22, paint.leaves);
    draw_tree(world.at({-32, 0, -156}), 24, 15, paint.leaves);
    draw_tree(world.at({92, 1, 124}), 24, 20, paint.leaves);
    draw_bench(world.at({-48, 1, 46}, 1));
    draw_produce_crates(world.at({-50, 1, -6}, 1));

    draw_table_for_two(world.at({48, 1, 58}, 1), paint.linen);
    draw_table_for_two(world.at({48, 1, 82}, 1), paint.linen);
    draw_table_for_two(world.at({60, 1, 116}), paint.linen);
    draw_parasol(world.at({60, 1, 116}), paint.yellow);
    for (const glm::ivec3& place : {glm::ivec3{44, 1, 42}, {56, 1, -30}, {56, 1, -126}}) {
        draw_potted_shrub(world.at(place), paint.leaves);
    }
    draw_potted_shrub(world.at({-45, 1, 62}), paint.geraniums);
}

std::vector<Camera> cameras(double voxel_size) {
    const auto view = [&](std::string name, const glm::dvec3& eye, const glm::dvec3& look_at,
                          double fov_degrees) {
        return Camera{.name = std::move(name),
                      .eye = eye * voxel_size,
                      .look_at = look_at * voxel_size,
                      .fov_degrees = fov_degrees};
    };
    return {view("street", {-19.3, 23.4, 156.2}, {6.0, 43.0, 0.0}, 45.0),
            view("room", {90.3, 20.4, -75.2}, {79.0, 9.0, -122.0}, 58.0),
            view("arcade", {73.3, 16.4, 26.2}, {66.0, 15.0, -60.0}, 55.0),
            view("fountain", {-42.3, 26.4, 84.2}, {14.0, 16.0, 32.0}, 42.0),
            view("overview", {-130.3, 250.4, 530.2}, {0.0, 36.0, -20.0}, 35.0)};
}

} // namespace
} // namespace street

Snapshot build_street(double voxel_size) {
    GridBuilder cells;
    const street::Canvas world(cells);
    street::draw_paving(world);
    street::draw_far_end(world);
    street::draw_sunny_side(world);
    street::draw_shady_side(world);
    street::draw_furniture(world);

    Snapshot snapshot{.grids = upright_grid(cells.build(), voxel_size),
                      .materials = street::paints().materials,
                      .cameras = street::cameras(voxel_size),
                      .ground_albedo = {0.13F, 0.16F, 0.08F}};
    snapshot.grids.front().name = "street";
    for (std::size_t index = 1; index < snapshot.materials.size(); ++index) {
        snapshot.materials[index].name = std::to_string(index);
    }
    snapshot.opening_camera = snapshot.cameras.front();
    snapshot.environment = {.sun = daylight_sun({-0.60, 0.54, 0.59}),
                            .sky = {.color = glm::vec3(1.25F)},
                            .ground = snapshot.ground()};
    return snapshot;
}

} // namespace luxel::scene
