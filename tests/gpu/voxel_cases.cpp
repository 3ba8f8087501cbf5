#include "gpu/voxel_cases.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

namespace luxel::testing::voxel_cases {
namespace {

constexpr scene::CellBox cube{glm::ivec3(-8), glm::ivec3(8)};
/// Left empty, so that an eye near the origin is in the air.
constexpr scene::CellBox pocket{glm::ivec3(-2), glm::ivec3(2)};
/// A power of two, so that a ray which is aimed at an edge meets it exactly.
constexpr double exact_voxel_size = 0.125;

/// Views of `cube`, in voxels.
Views awkward_views() {
    Views views{
        {.width = 96, .height = 64, .camera = perspective({19, 13, 23}, {0, -1, 0}, 45)},
        {.width = 48, .height = 64, .camera = perspective({0.3, 0.4, -0.2}, {-3, -2, 5}, 130)},
        square_view(49, orthographic({-17, -21, -13}, {1, 0, 0}, 26))};
    for (const glm::dvec3& axis : {glm::dvec3(1, 0, 0), glm::dvec3(0, 1, 0), glm::dvec3(0, 0, 1)}) {
        for (const glm::dvec3& forward : {axis, -axis}) {
            // Two pixels to a voxel: rays run through the middle of cells, in faces and along
            // edges.
            views.push_back(square_view(37, orthographic(-12.0 * forward, glm::dvec3(0), 18.5)));
            views.push_back(lattice_view(-12.0 * forward, forward));
            views.push_back(lattice_view(glm::dvec3(0.0), forward));
            views.push_back(lattice_view(glm::dvec3(0.5), forward));
        }
        // At 45 degrees, through one edge after another.
        const glm::dvec3 diagonal = 1.0 - axis;
        views.push_back(square_view(
            33, orthographic(12.0 * diagonal, glm::dvec3(0), 33.0 / std::numbers::sqrt2)));
    }
    views.push_back(square_view(33, perspective({12, 12, 12}, {0, 0, 0}, 60)));
    // The rays start inside voxels and in the air.
    views.push_back(square_view(37, orthographic({0.2, 0.1, 4.3}, {1, 1, -9}, 20)));
    return views;
}

Views placed(Views views, const glm::ivec3& offset, double voxel_size) {
    for (RenderSettings& view : views) {
        view.camera = testing::placed(view.camera, offset, voxel_size);
    }
    return views;
}

/// `views` are in voxels from the cell `offset`.
Cases seen(WorldBuilder& builder, const Views& views, const glm::ivec3& offset = glm::ivec3(0),
           double voxel_size = exact_voxel_size) {
    return {{builder.build(voxel_size), placed(views, offset, voxel_size)}};
}

} // namespace

Cases sparse_noise() {
    return seen(WorldBuilder().noise(cube, 0.04).box(pocket, scene::air), awkward_views());
}

Cases dense_noise_at_negative_coordinates() {
    constexpr glm::ivec3 offset{-64, -1000, -37};
    return seen(WorldBuilder().at(offset).noise(cube, 0.55).box(pocket, scene::air),
                awkward_views(), offset);
}

Cases checkerboard() {
    const auto odd = [](const glm::ivec3& cell) { return (cell.x + cell.y + cell.z) % 2 != 0; };
    return seen(WorldBuilder().pattern(cube, odd).box(pocket, scene::air), awkward_views());
}

Cases diagonal_walls_on_a_floor() {
    const auto wall = [](const glm::ivec3& cell) {
        return std::abs(cell.x) + std::abs(cell.z) == 5 || cell.y == -4;
    };
    return seen(WorldBuilder().pattern(cube, wall).box({{-1, 5, -1}, {1, 6, 1}}, red),
                awkward_views());
}

Cases diamond() {
    return seen(WorldBuilder().diamond(), awkward_views());
}

Cases solid_bricks() {
    const scene::CellBox corner{glm::ivec3(0), glm::ivec3(8)};
    return seen(WorldBuilder().box(cube, grey).box(corner, blue).box(pocket, scene::air),
                awkward_views());
}

Cases eye_inside_a_voxel_or_on_its_surface() {
    Views views;
    for (const glm::dvec3& eye : {glm::dvec3(0.5, 0.5, 0.5),
                                  {0.5, 1.0, 0.5},
                                  {0.5, 0.0, 0.5},
                                  {0.5, 1.01, 0.5},
                                  {0.5, 0.99, 0.5},
                                  {1.0, 1.0, 0.5},
                                  {1.0, 1.0, 1.0},
                                  {0.0, 0.0, 0.0},
                                  {-5.0, 0.3, 0.3},
                                  {-5.5, 0.3, 0.3},
                                  {5.0, 5.0, 5.0}}) {
        for (const glm::dvec3& forward : {glm::dvec3(0, 1, 0), {0, -1, 0}, {1, 0, 0}}) {
            views.push_back(lattice_view(eye, forward));
        }
    }
    return seen(WorldBuilder().room(grey).box({{0, 0, 0}, {1, 1, 1}}, red), views);
}

Cases ground_through_the_world() {
    Views views;
    for (const double height : {0.0, 1.0, 2.4, 30.0}) {
        for (RenderSettings view : {square_view(49, perspective({14, 5, 17}, {0, 5, 0}, 70)),
                                    square_view(33, orthographic({9, 20, 12}, {0, 0, 0}, 24))}) {
            view.environment.ground = Ground{.height = height * exact_voxel_size};
            views.push_back(view);
        }
    }
    return seen(WorldBuilder().courtyard(), views);
}

Cases ten_kilometres_from_the_origin() {
    return seen(WorldBuilder().at(ten_kilometres).noise(cube, 0.2).box(pocket, scene::air),
                awkward_views(), ten_kilometres, 0.1);
}

Cases eye_ten_kilometres_from_the_world() {
    Views views;
    for (const glm::dvec3& eye : {glm::dvec3(6e4, 5e4, -7e4), {-1e5, 0, 0}, {300, 1e5, 200}}) {
        views.push_back(square_view(65, perspective(eye, {0, 0, 0}, 0.012)));
        views.push_back(square_view(65, orthographic(eye, {0, 0, 0}, 22)));
    }
    return seen(WorldBuilder().noise(cube, 0.2), views, glm::ivec3(0), 0.1);
}

Cases two_clusters_ten_kilometres_apart() {
    constexpr glm::ivec3 far{80'000, 16'000, -60'000};
    const glm::dvec3 above{0.0, 3.0, 0.0};
    const glm::dvec3 there = glm::dvec3(far) * 0.1;
    Views views = placed(awkward_views(), glm::ivec3(0), 0.1);
    views.push_back(square_view(65, perspective(above, there, 0.012)));
    // Through the gaps of one cluster at the other.
    views.push_back(square_view(65, orthographic(there * -1e-3, there, 2.2)));
    std::ranges::copy(placed(awkward_views(), far, 0.1), std::back_inserter(views));
    views.push_back(square_view(65, perspective(there + above, {0, 0, 0}, 0.012)));

    WorldBuilder builder;
    for (const glm::ivec3& offset : {glm::ivec3(0), far}) {
        builder.at(offset).noise(cube, 0.06).box(pocket, scene::air);
    }
    return {{builder.build(), views}};
}

} // namespace luxel::testing::voxel_cases
