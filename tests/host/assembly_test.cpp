#include "scene/assembly.hpp"

#include "luxel/error.hpp"
#include "scene/census.hpp"
#include "scene/framing.hpp"
#include "scene/grid_builder.hpp"
#include "scene/surroundings.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <gmock/gmock.h>

namespace luxel::scene {
namespace {

/// Quads of material 1, each a corner and two edges.
Snapshot of_quads(const std::vector<std::array<glm::vec3, 3>>& quads) {
    Primitive primitive{.material = 1};
    for (const auto& [corner, u, v] : quads) {
        const auto first = static_cast<std::uint32_t>(primitive.positions.size());
        primitive.positions.insert(primitive.positions.end(),
                                   {corner, corner + u, corner + u + v, corner + v});
        primitive.triangles.insert(primitive.triangles.end(),
                                   {first + glm::uvec3(0, 1, 2), first + glm::uvec3(0, 2, 3)});
    }
    // Belongs to no triangle, and so to no bounds.
    primitive.positions.emplace_back(99.0F);
    return {.materials = {{}, {}}, .meshes = {{.mesh = std::make_shared<Mesh>(Mesh{{primitive}})}}};
}

constexpr glm::vec3 origin{0.0F};
constexpr glm::vec3 x{1.0F, 0.0F, 0.0F};
constexpr glm::vec3 y{0.0F, 1.0F, 0.0F};
constexpr glm::vec3 z{0.0F, 0.0F, 1.0F};

Snapshot card() {
    return of_quads({{origin, x, y}});
}

Snapshot room() {
    return of_quads({{origin, x, y}, {origin, z, x}, {y, x, z}, {origin, y, z}, {x, z, y}});
}

Snapshot placed(const Snapshot& part, const glm::dmat4& transform) {
    Assembly assembly;
    assembly.place(part, assembly.add_materials(part.materials, part.textures),
                   glm::dmat4x3(transform));
    return std::move(assembly).build();
}

glm::dmat4 turn(double degrees) {
    return glm::rotate(glm::dmat4(1.0), glm::radians(degrees), glm::dvec3(y));
}

void expect_near(const glm::dvec3& value, const glm::dvec3& expected) {
    EXPECT_LT(glm::distance(value, expected), 1e-9) << value.x << ' ' << value.y << ' ' << value.z;
}

TEST(Assembly, RenumbersMaterialsAndSharesTextures) {
    Snapshot first = card();
    first.textures = {std::make_shared<Texture>()};
    first.materials[1].textures[TextureSlot::base_color] = {};
    Snapshot second = first;
    second.textures = {std::make_shared<Texture>()};
    second.materials[1].emission = glm::vec3(1.0F);

    Assembly assembly;
    for (const Snapshot& part : {first, second, second}) {
        assembly.append(part);
    }
    const Snapshot whole = std::move(assembly).build();
    EXPECT_THAT(whole.textures, ::testing::ElementsAre(first.textures[0], second.textures[0]));
    EXPECT_EQ(whole.meshes.at(2).material_base, 2);
    EXPECT_EQ(whole.materials.at(3).textures.at(TextureSlot::base_color).texture, 1);
    const SceneInfo info = take_census(whole);
    EXPECT_EQ(info.triangles, 6);
    EXPECT_EQ(info.emissive_triangles, 4);
}

TEST(Assembly, MovesLightsAndCameras) {
    const Snapshot part{.lights = {{.position = x, .direction = x}},
                        .opening_camera = Camera{.eye = z, .focus_distance = 3.0}};
    const Snapshot whole = placed(part, glm::scale(turn(90.0), glm::dvec3(2.0)));
    expect_near(whole.lights.at(0).position, -2.0F * z);
    expect_near(whole.lights.at(0).direction, -z);
    expect_near(whole.opening_camera.value().eye, 2.0F * x);
    EXPECT_NEAR(whole.opening_camera.value().focus_distance, 6.0, 1e-9);
}

TEST(Assembly, RefusesOneMaterialTooMany) {
    Assembly assembly;
    assembly.append({.materials = std::vector<Material>(1 + max_materials)});
    EXPECT_THAT([&] { assembly.append(card()); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("the limit is 65535")));
}

TEST(Extent, IsTightAroundTurnedCellsAndTriangles) {
    GridBuilder cells;
    cells.set({0, 0, 0}, 1);
    cells.set({9, 0, 9}, 1);
    const Snapshot diagonal{.grids = upright_grid(cells.build(), 1.0), .materials = {{}, {}}};
    const double half = std::sqrt(0.5);
    const Bounds of_cells = placed(diagonal, turn(45.0)).bounds();
    expect_near(of_cells.min, {0.0, 0.0, -half});
    expect_near(of_cells.max, {20.0 * half, 1.0, half});

    const Bounds of_triangles = placed(of_quads({{origin, x + z, y}}), turn(45.0)).bounds();
    expect_near(of_triangles.min, origin);
    expect_near(of_triangles.max, {2.0 * half, 1.0, 0.0});
}

TEST(Surroundings, ACardIsSeenAndLitFromItsFront) {
    const glm::dmat4 mirror = glm::scale(glm::dmat4(1.0), {1.0, 1.0, -1.0});
    for (const auto& [transform, front] :
         {std::pair{turn(0.0), z}, {turn(90.0), x}, {turn(180.0), -z}, {mirror, -z}}) {
        Snapshot world = placed(card(), transform);
        surround(world, {});
        const Camera camera = default_camera(world, 1.0, 90.0);
        expect_near(camera.eye - camera.look_at, glm::dvec3(front) * (0.5 / framed_share));
        EXPECT_GT(glm::dot(world.environment.sun.value().direction, glm::dvec3(front)), 0.5);
        EXPECT_THAT(world.environment.ground.value().height,
                    ::testing::AllOf(::testing::Lt(0.0), ::testing::Gt(-1e-3)));
    }
}

TEST(Surroundings, OnlyARoomWithItsOwnLightStandsInTheDark) {
    Snapshot world = room();
    surround(world, {});
    EXPECT_TRUE(world.environment.sun);

    world.materials[1].emission = glm::vec3(1.0F);
    surround(world, {});
    EXPECT_FALSE(world.environment.sun);
    EXPECT_FALSE(world.environment.ground);
    EXPECT_EQ(world.environment.sky.color, glm::vec3(0.0F));
    const Camera camera = default_camera(world, 1.0, {});
    expect_near(glm::normalize(camera.eye - camera.look_at), z);
}

TEST(Surroundings, LightsReplaceTheSunUnlessItIsAskedFor) {
    Snapshot world = card();
    world.lights.emplace_back();
    surround(world, {});
    EXPECT_FALSE(world.environment.sun);
    surround(world, {.sun = Sun{}});
    EXPECT_TRUE(world.environment.sun);
}

} // namespace
} // namespace luxel::scene
