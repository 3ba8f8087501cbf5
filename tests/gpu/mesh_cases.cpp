#include "gpu/mesh_cases.hpp"

#include "support/scene_builder.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

namespace luxel::testing::mesh_cases {
namespace {

using scene::TextureSlot;

/// From all around a scene of about 4 m at the origin, and from within it.
Views views_around() {
    Views views{{.width = 96, .height = 64, .camera = perspective({4, 3, 6}, {0, 0, 0}, 45)},
                square_view(49, perspective({-5, -3, -4}, {0, 0, 0}, 50)),
                square_view(49, perspective({0.1, 0.2, 0.3}, {2, 0, -1}, 120)),
                square_view(49, orthographic({0, 0, 8}, {0, 0, 0}, 6)),
                square_view(49, orthographic({0, 8, 0}, {0, 0, 0}, 6))};
    views.front().environment.ground = Ground{.height = -0.6};
    return views;
}

Cases here_and_far_away(const SceneBuilder& builder, const Views& views = views_around()) {
    const SharedSnapshot world = builder.build();
    Case far;
    for (const RenderSettings& view : views) {
        const Shot shot = moved({world, view}, ten_kilometres_in_metres);
        far.world = shot.world;
        far.views.push_back(shot.settings);
    }
    return {{world, views}, far};
}

/// Plain, mirrored, stretched, and sheared and mirrored.
std::vector<glm::dmat4> awkward_poses() {
    return {pose({-1.5, 0.0, 1.0}), pose({1.5, 0.3, 1.0}, {-0.8, 0.8, 0.8}, 40.0),
            pose({1.2, -0.2, -1.4}, {1.5, 0.3, 0.8}, -70.0),
            pose({-1.2, 1.0, -1.2}, {0.5, -1.2, 0.7}) * pose({0, 0, 0}, glm::dvec3(1.0), 50.0)};
}

/// A smooth ball on a flat, double-sided plate.
std::vector<scene::Primitive> ball_on_a_plate(SceneBuilder& builder) {
    return {ball(4, red), level_square(-0.5F, 1.1F, builder.add({.double_sided = true}))};
}

} // namespace

Cases meshes_that_are_placed_once() {
    SceneBuilder builder;
    for (const glm::dmat4& each : awkward_poses()) {
        builder.mesh(ball_on_a_plate(builder), {each});
    }
    return here_and_far_away(builder);
}

Cases repeated_instances_among_single_ones() {
    SceneBuilder builder;
    builder.mesh({level_square(-1.0F, 3.0F, green)})
        .mesh(ball_on_a_plate(builder), awkward_poses())
        .mesh({cube(2, blue)}, {pose({0.0, 2.0, 0.0}, glm::dvec3(0.4), 10.0)});
    return here_and_far_away(builder);
}

Cases turned_scaled_and_repeated_grids() {
    std::vector<glm::dmat4> poses = awkward_poses();
    for (glm::dmat4& each : poses) {
        each *= pose({0, 0, 0}, glm::dvec3(0.11));
    }
    SceneBuilder builder;
    builder.grid(WorldBuilder().noise({glm::ivec3(-6), glm::ivec3(6)}, 0.15), poses)
        .grid(WorldBuilder().diamond(), {pose({0.0, -1.5, 0.0}, glm::dvec3(0.07), 15.0)}, 1);
    Cases cases = here_and_far_away(builder);
    builder.mesh({level_square(-0.3F, 3.0F, green)})
        .mesh({ball(3, red)}, {pose({0.0, 0.0, 1.8}, glm::dvec3(0.7)), pose({1.0, 1.0, -1.0})});
    std::ranges::copy(here_and_far_away(builder), std::back_inserter(cases));
    return cases;
}

Cases one_turned_grid() {
    return here_and_far_away(SceneBuilder().grid(
        WorldBuilder().courtyard(), {pose({0.3, -0.5, 0.0}, {0.3, 0.2, -0.25}, 35.0)}));
}

Cases eye_inside_clear_voxels() {
    SceneBuilder builder;
    builder.grid(WorldBuilder()
                     .box({glm::ivec3(-8), glm::ivec3(8)}, builder.add(glass(1.33F)))
                     .box({{4, -3, -6}, {6, 3, -1}}, builder.add(glass(1.5F, {0.2F, 0.9F, 0.4F})))
                     .box({{3, -8, 0}, {9, -2, 3}}, red));
    Views views = views_around();
    views.push_back(lattice_view({0.05, 0.05, 0.05}, {1, 0, 0}));
    views.push_back(views.back());
    views.back().materials = MaterialMode::diffuse;
    return here_and_far_away(builder, views);
}

Cases clear_voxels_that_fill_their_tree_to_the_rim() {
    SceneBuilder builder;
    builder.grid(WorldBuilder().box({glm::ivec3(0), glm::ivec3(64)}, builder.add(glass(1.33F))));
    const glm::dvec3 eye{3.03, 3.14, 3.25};
    return {{builder.build(),
             {square_view(25, perspective(eye, glm::dvec3(0.0), 120)),
              square_view(25, perspective(eye, glm::dvec3(6.4), 120))}}};
}

Cases textures_vertex_colours_and_alpha() {
    using scene::Wrap;
    SceneBuilder builder;
    std::vector<scene::Primitive> cards;
    for (int index = 0; index < 18; ++index) {
        scene::TextureUse use = builder.random_texture(3 + (index % 4));
        use.wrap_u = static_cast<Wrap>(index % 3);
        use.wrap_v = static_cast<Wrap>(index / 3 % 3);
        use.nearest = index % 2 == 1;
        use.uv_set = index % 5 == 0 ? 1 : 0;
        use.transform = glm::mat3x2(2.3F, 0.4F, -0.3F, 2.1F, -0.61F, -0.77F);
        const scene::MaterialId material =
            builder.add({.double_sided = index % 4 != 0,
                         .alpha_mode = static_cast<scene::AlphaMode>(index / 6),
                         .alpha = 0.9F,
                         .alpha_cutoff = 0.3F,
                         .textures = {{TextureSlot::base_color, use}}});
        const glm::vec3 centre =
            glm::vec3(glm::ivec3(index % 6, index / 6, index % 2)) - glm::vec3(2.5F, 1.0F, 0.0F);
        scene::Primitive card = quad(centre, {0.6F, 0.0F, 0.1F}, {0.0F, 0.45F, -0.2F}, material);
        card.uv_sets[1] = {{0.1F, 0.2F}, {0.3F, 0.9F}, {0.8F, 0.0F}, {1.0F, 0.7F}};
        if (index % 4 < 2) {
            card.colors = {{1, 1, 1, 1}, {1, 0.2, 0.3, 0.5}, {0.1, 1, 0.6, 1}, {0.4, 0.5, 1, 0.8}};
        }
        cards.push_back(card);
    }
    builder.mesh(cards).mesh(cards,
                             {pose({0, 0, -1.5}, {-1, 1, 1}), pose({0, 1, 0}, {1, 1, 1}, 80)});
    Views views = views_around();
    views.push_back(views.front());
    views.back().materials = MaterialMode::white;
    return here_and_far_away(builder, views);
}

Cases normal_maps() {
    SceneBuilder builder;
    const scene::MaterialId bumpy =
        builder.add({.double_sided = true,
                     .normal_scale = 0.3F,
                     .textures = {{TextureSlot::normal, builder.steep_normal_map()}}});
    builder.mesh({ball(4, bumpy)}, awkward_poses())
        .mesh({ball(4, bumpy)}, {pose({0.0, 2.0, 0.0}, {-0.9, 0.5, 0.7}, 20.0)})
        .mesh({level_square(-1.0F, 3.0F, bumpy)});
    return here_and_far_away(builder);
}

Cases more_than_4096_textures() {
    constexpr int side = 65;
    SceneBuilder builder;
    std::vector<scene::Primitive> tiles;
    for (int index = 0; index < side * side; ++index) {
        const scene::MaterialId material = builder.add(
            {.unlit = true, .textures = {{TextureSlot::base_color, builder.random_texture(1)}}});
        const glm::ivec3 centre{(index % side) - (side / 2), (index / side) - (side / 2), 0};
        tiles.push_back(quad(centre, {0.55F, 0.0F, 0.01F}, {0.0F, 0.55F, 0.02F}, material));
    }
    return {{builder.mesh(tiles).build(),
             {square_view(side, orthographic({0.1, 0.2, 5}, {0.1, 0.2, 0}, side))}}};
}

// With 24 or 12 squares along an edge, each ray of a lattice view is aimed at a corner or an edge.
Cases shared_edges_and_corners() {
    Cases cases;
    for (const auto& shape : {cube, ball}) {
        for (const glm::dmat4& placed :
             {pose({0, 0, 0}), pose({0.3, 7.0, -2.0}, glm::dvec3(0.37), 33.0),
              pose(ten_kilometres_in_metres, glm::dvec3(-2.1), 71.0)}) {
            SceneBuilder builder;
            const scene::MaterialId wall = builder.add({.double_sided = true});
            const SharedSnapshot single =
                SceneBuilder(builder).mesh({shape(24, wall)}, {placed}).build();
            const SharedSnapshot repeated =
                builder.mesh({shape(12, wall)}, {placed, placed * pose({5, 0, 0})}).build();
            Views views;
            for (int axis = 0; axis < 3; ++axis) {
                for (const double sign : {-1.0, 1.0}) {
                    views.push_back(lattice_view(placed[3], sign * placed[axis]));
                    views.back().camera.up = placed[(axis + 1) % 3];
                }
            }
            cases.insert(cases.end(), {{single, views}, {repeated, views}});
        }
    }
    return cases;
}

// From a tenth of a millimetre off a floor of 1 km and a wall, both of which reach behind the eye.
Cases eye_a_hair_from_triangles() {
    SceneBuilder builder;
    builder.mesh({level_square(0.0F, 500.0F, green)})
        .mesh({quad({0, 0, 0}, {0, 0, -40}, {0, 3, 0}, red)})
        .mesh({ball(4, blue)}, {pose({3.0, 0.5, -2.0})});
    const glm::dvec3 eye{1e-4, 1e-4, 0.3};
    Views views;
    for (const glm::dvec3& forward : {glm::dvec3(1, 0, -1), {0, 0, 1}, {-1, -1, 0.2}, {0, 1, 0}}) {
        views.push_back(square_view(49, perspective(eye, eye + forward, 140)));
    }
    return {{builder.build(), views}};
}

} // namespace luxel::testing::mesh_cases
