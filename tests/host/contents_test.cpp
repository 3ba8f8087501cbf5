#include "io/load.hpp"
#include "luxel/error.hpp"
#include "scene/census.hpp"
#include "scene/changes.hpp"
#include "scene/contents.hpp"
#include "scene/editing.hpp"
#include "scene/framing.hpp"
#include "scene/public_material.hpp"
#include "support/files.hpp"
#include "support/vox_writer.hpp"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <mutex>
#include <stop_token>

// Worlds that are made, and materials that are changed, in code.
namespace luxel::testing {
namespace {

using scene::edited;
using scene::Snapshot;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;
using ::testing::ThrowsMessage;

SceneContents small_world() {
    return {.materials = {{.name = "clay"}, {.name = "lamp", .emission = glm::vec3(3.0F)}},
            .grids = {{.name = "wall", .box = {{-1, 0, 0}, {1, 2, 1}}, .cells = {1, 0, 0, 2}}},
            .meshes = {{.name = "sail",
                        .transforms = {glm::dmat4x3(1.0), glm::dmat4x3(3.0)},
                        .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                        .triangles = {{0, 1, 2}}}},
            .lights = {{.direction = {0, -2, 0}}},
            .cameras = {{.name = "front"}}};
}

TEST(Contents, BecomeAWorld) {
    const Snapshot world = scene::snapshot_of(small_world());
    const SceneInfo info = scene::take_census(world);
    EXPECT_EQ(info.voxels, 2U);
    EXPECT_EQ(info.triangles, 2U);
    EXPECT_EQ(info.bounds.max, glm::dvec3(3, 3, 1));
    EXPECT_EQ(world.materials[world.grids[0].grid->at({0, 1, 0})].name, "lamp");
    EXPECT_EQ(world.meshes[0].mesh, world.meshes[1].mesh);
    EXPECT_EQ(world.lights[0].direction, glm::dvec3(0, -1, 0));
    EXPECT_EQ(scene::default_camera(world, 1.0, {}).name, "front");
}

TEST(Contents, ThatMakeNoSenseAreRefusedByItem) {
    const auto expect_refusal = [](const std::string& message,
                                   const std::function<void(SceneContents&)>& spoil) {
        SceneContents contents = small_world();
        spoil(contents);
        EXPECT_THAT([&] { return scene::snapshot_of(contents); },
                    ThrowsMessage<InputError>(HasSubstr(message)));
    };
    expect_refusal("index 1: its roughness", [](auto& all) { all.materials[1].roughness = NAN; });
    expect_refusal("grid 0: it needs one", [](auto& all) { all.grids[0].cells.pop_back(); });
    expect_refusal("grid 0: there is no material 3", [](auto& all) { all.grids[0].cells[1] = 3; });
    expect_refusal("mesh 0: a triangle", [](auto& all) { all.meshes[0].triangles[0].z = 3; });
    expect_refusal("mesh 0: there is no material 0", [](auto& all) { all.meshes[0].material = 0; });
    expect_refusal("mesh 0: the transform", [](auto& all) { all.meshes[0].transforms[1] *= 0; });
    expect_refusal("light 0: its direction", [](auto& all) { all.lights[0].direction *= 0; });
    expect_refusal("camera 0: ", [](auto& all) { all.cameras[0].fov_degrees = 200; });
}

TEST(Contents, AWorldWithoutCellsHasAViewAndTakesStrokes) {
    const Snapshot built = scene::snapshot_of({.materials = {{}}, .grids = {{}}});
    for (const Snapshot& world : {built, io::load_scene(io::BuiltIn::blank, {})}) {
        EXPECT_NO_THROW(validate(RenderSettings{.camera = scene::default_camera(world, 1.0, {}),
                                                .environment = world.environment}));
        EXPECT_EQ(scene::take_census(*edited(world, Edit().set(0, {4, 0, -9}, 1))).voxels, 1U);
    }
}

TEST(Edits, TheSphereBrushCoversTheCellsWhoseCentresAreInside) {
    const Snapshot blank = io::load_scene(io::BuiltIn::blank, {});
    for (const glm::ivec3& size :
         {glm::ivec3(1), {2, 2, 2}, {5, 5, 5}, {70, 41, 9}, {64, 64, 64}}) {
        const CellBox box{{-33, -5, 3}, glm::ivec3(-33, -5, 3) + size};
        const CellBox around{box.min - 2, box.max + 2};
        const auto solid = edited(blank, Edit().fill(0, around, 1));
        const auto filled = edited(blank, Edit().fill(0, box, 2, Brush::sphere));
        const auto painted = edited(*solid, Edit().paint(0, box, 2, Brush::sphere));
        const auto erased = edited(*solid, Edit().erase(0, box, Brush::sphere));
        int faults = 0;
        scene::for_each_cell(around, [&](const glm::ivec3& cell) {
            const glm::dvec3 offset =
                glm::dvec3((2 * (cell - box.min)) + 1 - size) / glm::dvec3(size);
            const glm::ivec3 found{filled->grids[0].grid->at(cell),
                                   painted->grids[0].grid->at(cell),
                                   erased->grids[0].grid->at(cell)};
            const bool is_inside = glm::length(offset) <= 1.0;
            faults += found != (is_inside ? glm::ivec3(2, 2, 0) : glm::ivec3(0, 1, 1)) ? 1 : 0;
        });
        EXPECT_EQ(faults, 0) << size.x;
    }
}

TEST(Edits, ChangeAndAddMaterials) {
    Snapshot first = scene::snapshot_of(small_world());
    first.materials[1].clearcoat = 0.5F;
    const Material red{.name = "red", .base_color = {1, 0, 0}};
    const auto second = edited(first, Edit().set(0, {7, 7, 7}, 3).define(1, red).define(3, red));
    EXPECT_EQ(scene::public_part(second->materials[1]), red);
    EXPECT_EQ(second->materials[1].clearcoat, 0.5F);
    EXPECT_EQ(second->grids[0].grid->at({7, 7, 7}), 3);
    EXPECT_THAT(scene::changes_between(first, *second).materials, ElementsAre(1, 3));
    EXPECT_THAT(scene::changes_between(*second, first).materials, ElementsAre(1));
    for (const std::uint32_t number : {0, 4}) {
        EXPECT_THAT([&] { return edited(first, Edit().define(number, red)); },
                    ThrowsMessage<InputError>(HasSubstr("definition 0: there is no material")));
    }
}

TEST(Changes, AMaterialOfAnotherKindMakesAnotherWorld) {
    const Snapshot first = scene::snapshot_of(small_world());
    EXPECT_FALSE(scene::is_same_world(first, *edited(first, Edit().define(2, {}))));
    const auto with_glass = edited(first, Edit().define(3, {.transmission = 1.0F}));
    EXPECT_TRUE(scene::is_same_world(first, *with_glass));
    EXPECT_FALSE(scene::is_same_world(*with_glass, *edited(first, Edit().define(3, {}))));
}

TEST(Loading, ReportsProgressAndStopsWhenAsked) {
    const ScratchFolder folder;
    const std::array files{folder.write("a.vox", VoxWriter().solid_model({70, 70, 3}).bytes())};
    std::mutex mutex;
    std::vector<std::pair<std::string, double>> reports;
    std::ignore = io::load_scene(files, {.on_progress = [&](std::string_view step, double share) {
                                     const std::scoped_lock lock(mutex);
                                     reports.emplace_back(step, share);
                                 }});
    EXPECT_THAT(reports, Contains(Pair("placing voxels", 1.0)));

    std::stop_source source;
    const auto stop_midway = [&](std::string_view step, double /*share*/) {
        return step == "placing voxels" && source.request_stop();
    };
    EXPECT_THROW(std::ignore = io::load_scene(
                     files, {.stop = source.get_token(), .on_progress = stop_midway}),
                 LoadCancelled);
}

} // namespace
} // namespace luxel::testing
