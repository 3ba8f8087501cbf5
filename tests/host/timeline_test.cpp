#include "luxel/timeline.hpp"

#include "io/load.hpp"
#include "luxel/error.hpp"
#include "scene/editing.hpp"
#include "scene/street/street.hpp"
#include "support/files.hpp"
#include "support/vox_writer.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <gmock/gmock.h>

#include <cmath>
#include <utility>

namespace luxel {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

CameraKey key(double time, const glm::dvec3& eye, bool is_cut = false) {
    return {time, {.eye = eye, .look_at = eye + glm::dvec3(0, 0, -1)}, is_cut};
}

glm::dvec3 eye_at(const Timeline& timeline, double time) {
    return timeline.camera_at(time).value().eye;
}

/// How much the eye's velocity changes from just before `time` to just after.
double jolt_at(const Timeline& timeline, double time) {
    constexpr double step = 1e-5;
    return glm::length(eye_at(timeline, time + step) + eye_at(timeline, time - step) -
                       (2.0 * eye_at(timeline, time))) /
           step;
}

TEST(Timeline, AnEmptyOneLeavesAllAlone) {
    const Timeline timeline;
    EXPECT_FALSE(timeline.camera_at(1.0) || timeline.sun_at(1.0));
    EXPECT_FALSE(timeline.cuts_between(Timeline::before_start, 9.0));
    EXPECT_TRUE(timeline.edits_between(Timeline::before_start, 9.0).empty());
    EXPECT_EQ(timeline.duration(), 0.0);
    EXPECT_EQ(timeline.frame_rate(), 60.0);
}

TEST(Timeline, TheCameraPassesSmoothlyThroughItsKeysAndRestsBeyondThem) {
    const std::vector keys{key(1, {0, 0, 0}), key(2, {3, 1, 0}), key(5, {3, 1, 7}),
                           key(6, {-2, 0, 7})};
    const Timeline timeline({.camera = keys});
    for (const CameraKey& one : keys) {
        EXPECT_EQ(eye_at(timeline, one.time), one.camera.eye);
    }
    EXPECT_LT(jolt_at(timeline, 2.0) + jolt_at(timeline, 5.0), 1e-3);
    EXPECT_EQ(eye_at(timeline, 0.0), keys.front().camera.eye);
    EXPECT_EQ(eye_at(timeline, 60.0), keys.back().camera.eye);
    EXPECT_EQ(timeline.duration(), 6.0);

    const Timeline even({.camera = {key(0, {0, 0, 0}), key(1, {2, 0, 0}), key(4, {8, 0, 0})}});
    EXPECT_NEAR(eye_at(even, 0.3).x, 0.6, 1e-12);
    EXPECT_NEAR(eye_at(even, 3.3).x, 6.6, 1e-12);
}

TEST(Timeline, ALoopHasNoSeam) {
    const Timeline timeline(
        {.loop = 8.0, .camera = {key(1, {0, 0, 0}), key(2, {3, 1, 0}), key(5, {3, 1, 7})}});
    for (const double time : {1.0, 5.0, 8.0, 9.0, 16.0}) {
        EXPECT_LT(jolt_at(timeline, time), 1e-3) << time;
    }
    EXPECT_LT(glm::distance(eye_at(timeline, 0.5), eye_at(timeline, 24.5)), 1e-9);
    EXPECT_EQ(timeline.duration(), 8.0);
}

TEST(Timeline, ACutJumpsAndBendsNeitherShot) {
    const std::vector keys{key(0, {0, 0, 0}), key(1, {1, 0, 0}), key(2, {0, 50, 0}, true),
                           key(3, {0, 50, 2})};
    const Timeline once({.camera = keys});
    EXPECT_EQ(eye_at(once, 0.5), glm::dvec3(0.5, 0, 0));
    EXPECT_EQ(eye_at(once, 1.99), glm::dvec3(1, 0, 0));
    EXPECT_EQ(eye_at(once, 2.5), glm::dvec3(0, 50, 1));
    EXPECT_TRUE(once.cuts_between(1.99, 2.0));
    EXPECT_FALSE(once.cuts_between(2.0, 7.0) || once.cuts_between(Timeline::before_start, 1.99));
    const Timeline looped({.loop = 4.0, .camera = keys});
    EXPECT_TRUE(looped.cuts_between(5.9, 6.1));
    EXPECT_FALSE(looped.cuts_between(2.0, 5.9));
}

TEST(Timeline, TheSunTurnsEvenlyAndHoldsStillBetweenEqualKeys) {
    const Sun noon{.direction = {0, 5, 0}, .irradiance = glm::vec3(3.0F)};
    const Timeline timeline({.sun = {{0, {.direction = {1, 0, 0}}}, {3, noon}, {9, noon}}});
    const Sun morning = timeline.sun_at(1.0).value();
    EXPECT_NEAR(glm::degrees(std::atan2(morning.direction.y, morning.direction.x)), 30.0, 1e-9);
    EXPECT_FLOAT_EQ(morning.irradiance.r, 5.0F / 3.0F);
    EXPECT_EQ(timeline.sun_at(4.0), timeline.sun_at(7.7));
}

TEST(Timeline, FramesGetEachEditOnceAndPosesOnlyWhileTheyChange) {
    const Edit one = Edit().set(0, {0, 0, 0}, 1);
    const Timeline timeline(
        {.edits = {{0.0, one}, {0.5, one}, {0.5, one}, {0.71, one}},
         .motions = {{.instance = 4,
                      .posed_from_instance = glm::dmat4x3(0.1),
                      .keys = {{.time = 0.5}, {.time = 1.0, .translation = {6, 0, 0}}}}}});
    Edit all;
    double last = Timeline::before_start;
    for (int frame = 0; frame < 120; ++frame) {
        const double time = frame / 60.0;
        all.append(timeline.edits_between(std::exchange(last, time), time));
    }
    EXPECT_EQ(all.strokes.size(), 4U);
    ASSERT_EQ(all.moves.size(), 31U);
    EXPECT_EQ(all.moves[15].instance, 4U);
    EXPECT_EQ(all.moves[15].transform * glm::dvec4(0, 10, 0, 1), glm::dvec3(3, 1, 0));
}

/// Beside the scene file are cube.vox, 2³ voxels around the origin, and wedge.obj, a triangle.
class TimelineFile : public ::testing::Test {
protected:
    TimelineFile() { folder.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3"); }
    [[nodiscard]] std::filesystem::path write(const std::string& timeline) const {
        return folder.write("scene.json", R"({"version": 1, "assets": [
            {"file": "wedge.obj", "name": "sail"}, {"file": "cube.vox"},
            {"file": "cube.vox", "name": "boat", "scale": 3, "materials": {"7": {"metallic": 1}}}],
            "timeline": {)" + timeline + "}}");
    }

    testing::ScratchFolder folder;
    std::filesystem::path cube =
        folder.write("cube.vox", testing::VoxWriter().solid_model({2, 2, 2}, 7).bytes());
};

TEST_F(TimelineFile, NamesAssetsAndMaterialsWhateverElseIsLoaded) {
    const auto file = write(R"("frame_rate": 24,
        "camera": [{"time": 0, "eye": [0, 0, 4], "look_at": [0, 0, 0]},
                   {"time": 3, "eye": [4, 0, 0], "look_at": [0, 0, 0], "fov": 50, "cut": true}],
        "sun": [{"time": 0, "direction": [0, 1, 0], "irradiance": 2}],
        "edits": [
            {"time": 0, "type": "fill", "asset": "boat", "min": [0, 5, 0], "max": [3, 6, 1], "material": 7},
            {"time": 1, "type": "erase", "asset": 2, "min": [1, 5, 0], "max": [2, 6, 1]},
            {"time": 1, "type": "paint", "asset": 2, "min": [1, 5, 0], "max": [9, 6, 1], "material": "9"},
            {"time": 1, "type": "set", "asset": 1, "cell": [-4, 0, 0], "material": 3},
            {"time": 2, "type": "place", "asset": "boat", "translation": [0, 8, 0]}],
        "motions": [{"asset": "sail", "keys": [{"time": 0}, {"time": 4, "rotation": [0, 0, 90]}]}])");
    // These take the first grid, the first mesh and the first materials.
    const scene::Snapshot loaded =
        io::load_scene(std::array{cube, folder.path() / "wedge.obj", file}, {});
    const Timeline& timeline = *loaded.timeline;
    EXPECT_EQ(timeline.frame_rate(), 24.0);
    EXPECT_EQ(timeline.duration(), 4.0);
    EXPECT_TRUE(timeline.cuts_between(2.9, 3.0));
    EXPECT_EQ(timeline.camera_at(3.0).value().fov_degrees, 50.0);
    EXPECT_EQ(timeline.sun_at(1.0).value().irradiance, glm::vec3(2.0F));
    EXPECT_FALSE(loaded.meshes[0].is_mobile);
    EXPECT_TRUE(loaded.meshes[1].is_mobile);

    const auto later = scene::edited(loaded, timeline.edits_between(Timeline::before_start, 2.0));
    EXPECT_EQ(later->grids[0].grid, loaded.grids[0].grid);
    EXPECT_EQ(later->grids[1].grid->at({-4, 0, 0}), 3);
    const scene::GridInstance& boat = later->grids[2];
    EXPECT_EQ(later->materials[boat.material_base + boat.grid->at({0, 5, 0})].metallic, 1.0F);
    EXPECT_EQ(boat.grid->at({1, 5, 0}), scene::air);
    EXPECT_EQ(boat.grid->at({2, 5, 0}), 9);
    EXPECT_EQ(boat.world_from_cells * glm::dvec4(10, 0, 0, 1), glm::dvec3(1, 8, 0));
    const glm::dvec3 tip = later->meshes[1].world_from_object * glm::dvec4(1, 0, 0, 1);
    EXPECT_LT(glm::distance(tip, glm::normalize(glm::dvec3(1, 1, 0))), 1e-9);
}

TEST_F(TimelineFile, ErrorsNameTheKey) {
    const std::string view = R"("eye": [0, 0, 1], "look_at": [0, 0, 0])";
    const std::string set = R"("edits": [{"time": 0, "type": "set", "cell": [0, 0, 0], )";
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("frame_rate": 0)", "timeline: the frame rate"},
        {R"("camera": [{"tim": 0, )" + view + "}]",
         R"(camera[0].tim: unknown key; the nearest is "time")"},
        {R"("camera": [{"time": 2, )" + view + R"(}, {"time": 2, )" + view + "}]",
         "timeline: camera[1]: it must come after"},
        {R"("camera": [{"time": 0, )" + view + R"(}, {"time": 2, "height": 3, )" + view + "}]",
         "only a cut may change the projection"},
        {R"("loop": 2, "sun": [{"time": 2, "direction": [0, 1, 0]}])",
         "sun[0]: it must come before"},
        {set + R"("material": 1}])", R"(timeline.edits[0]: "asset" is missing)"},
        {set + R"("asset": 3, "material": 1}])", "edits[0].asset: there are only 3 assets"},
        {set + R"("asset": "bot", "material": 1}])", R"(0 assets have the name "bot")"},
        {set + R"("asset": 0, "material": 1}])", "the asset has no voxels"},
        {set + R"("asset": 1, "material": 256}])", R"(material: the asset has no material "256")"},
        {R"("edits": [{"time": 0, "type": "erase", "asset": 1, "min": [0, 0, 0], "max": [1, 0, 1]}])",
         "max must be above min"},
        {R"("edits": [{"time": 0, "type": "erase", "asset": 1, "min": [0.5, 0, 0], "max": [1, 1, 1]}])",
         "edits[0].min: expected whole numbers"},
        {R"("motions": [{"asset": 0}])", "motions[0]: a motion needs a key"},
        {R"("motions": [{"asset": 0, "keys": [{"time": 0}, {"time": 1, "scale": -1}]}])",
         "timeline.motions[0]: keys[1]: its scale"}};
    for (const auto& bad : cases) {
        EXPECT_THAT([&] { return io::load_scene(std::array{write(bad.first)}, {}); },
                    ThrowsMessage<InputError>(HasSubstr(bad.second)));
    }
}

TEST_F(TimelineFile, TheStreetIsAnAssetThatBringsItsDaylight) {
    const auto file = folder.write("street.json", R"({"version": 1,
        "assets": [{"built_in": "street"}],
        "timeline": {"edits": [{"time": 1, "type": "set", "cell": [0, 500, 0], "material": 5}]}})");
    const scene::Snapshot loaded = io::load_scene(std::array{file}, {});
    const scene::Snapshot street = scene::build_street(default_voxel_size);
    EXPECT_TRUE(loaded.grids.at(0).grid->bricks_unlike(*street.grids[0].grid).empty());
    EXPECT_EQ(loaded.environment, street.environment);
    EXPECT_EQ(loaded.opening_camera, street.opening_camera);
    const auto later = scene::edited(loaded, loaded.timeline->edits_between(0.0, 1.0));
    EXPECT_EQ(later->grids[0].grid->at({0, 500, 0}), 5);
}

} // namespace
} // namespace luxel
