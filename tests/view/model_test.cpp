#include "arguments.hpp"
#include "luxel/error.hpp"
#include "model/backup.hpp"
#include "model/command.hpp"
#include "model/false_color.hpp"
#include "model/picture.hpp"
#include "model/presented_times.hpp"
#include "model/session.hpp"
#include "model/swapchain_plan.hpp"
#include "names.hpp"
#include "shared_options.hpp"
#include "support/files.hpp"
#include "support/scoped_variable.hpp"
#include "view/desktop.hpp"

#include <gmock/gmock.h>

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace luxel::view {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// In voxels of 0.1 m.
Scene world_of(const std::vector<CellBox>& boxes) {
    Edit edit;
    for (const CellBox& box : boxes) {
        edit.fill(0, box, 7);
    }
    return Scene::blank().edited(edit);
}

const CellBox wall{{-20, 0, -1}, {20, 30, 0}};
const Ray at_wall{{0.05, 0.25, 2.0}, {0.0, 0.0, -1.0}};

Navigator walker_at(const glm::dvec3& feet) {
    const glm::dvec3 eye = feet + glm::dvec3(0.0, Walker::eye_height + 0.01, 0.0);
    Navigator navigator({.eye = eye, .look_at = eye - glm::dvec3(0.0, 0.0, 1.0)});
    navigator.gait = Gait::walk;
    return navigator;
}

glm::dvec3 feet_after(Navigator& navigator, const Scene& scene, const Steering& steering) {
    navigator.steer(steering, Voxels(scene), 0.0);
    return navigator.camera.eye - glm::dvec3(0.0, Walker::eye_height, 0.0);
}

TEST(Walking, StopsAtAThinWallHoweverLongTheFrameAndSlidesAlongIt) {
    Navigator navigator = walker_at({0.0, 0.0, 2.0});
    const Scene scene = world_of({wall});
    EXPECT_NEAR(feet_after(navigator, scene, {.push = {0, 0, 1}, .hurries = true, .seconds = 5}).z,
                Walker::radius + 0.07, 0.07);
    const glm::dvec3 feet = feet_after(navigator, scene, {.push = {1, 0, 1}, .seconds = 0.5});
    EXPECT_NEAR(feet.x, 1.0, 1e-9);
    EXPECT_GT(feet.z, Walker::radius - 1e-9);
}

TEST(Walking, ClimbsAKerbButMustJumpOnABlock) {
    const Steering ahead{.push = {0, 0, 1}, .seconds = 2};
    Navigator navigator = walker_at({0.0, 0.0, 1.0});
    EXPECT_NEAR(feet_after(navigator, world_of({{{-9, 0, -90}, {9, 3, 0}}}), ahead).y, 0.3, 2e-3);

    const Scene block = world_of({{{-9, 0, -90}, {9, 10, 0}}});
    navigator = walker_at({0.0, 0.0, 1.0});
    EXPECT_NEAR(feet_after(navigator, block, ahead).y, 0.0, 2e-3);
    feet_after(navigator, block, {.push = {0, 1, 1}, .seconds = 0.1});
    EXPECT_NEAR(feet_after(navigator, block, ahead).y, 1.0, 2e-3);
}

TEST(Walking, LandsOnAThinRoofOrRisesFromInsideAndThenKeepsEveryBit) {
    const Scene roof = world_of({{{-9, 30, -9}, {9, 31, 9}}});
    for (const double height : {500.0, 2.5}) {
        Navigator navigator = walker_at({0.0, height, 0.0});
        EXPECT_NEAR(feet_after(navigator, roof, {.seconds = 20}).y, 3.1, 2e-3);
        const Camera resting = navigator.camera;
        feet_after(navigator, roof, {.seconds = 1});
        EXPECT_EQ(navigator.camera, resting);
    }
}

TEST(Walking, GoesDownTheStreet) {
    const Scene street = Scene::street();
    Navigator navigator(street.default_camera(1.0));
    navigator.gait = Gait::walk;
    const Voxels voxels(street);
    navigator.steer({.seconds = 5}, voxels, -100.0);
    const glm::dvec3 start = navigator.camera.eye;
    EXPECT_NEAR(navigator.camera.look_at.y, start.y, 1e-9);
    navigator.steer({.push = {0, 0, 1}, .seconds = 3}, voxels, -100.0);
    EXPECT_GT(glm::distance(navigator.camera.eye, start), 3.0);
    EXPECT_NEAR(navigator.camera.eye.y, start.y, Walker::highest_step);
}

TEST(Navigating, OrbitKeepsItsPivotAndFlyingTurnsTheHead) {
    const Voxels nothing(Scene::blank());
    Navigator navigator({.eye = {0.0, 0.0, 4.0}});
    navigator.steer({.turn = {glm::radians(90.0), 0.0}}, nothing, 0.0);
    EXPECT_LT(glm::distance(navigator.camera.eye, {-4.0, 0.0, 0.0}), 1e-9);
    navigator.steer({.turn = {0.0, 9.0}, .wheel = 1}, nothing, 0.0);
    EXPECT_EQ(navigator.camera.look_at, glm::dvec3(0.0));
    EXPECT_LT(navigator.camera.eye.x, 0.0) << "it does not tip over the top";
    EXPECT_NEAR(navigator.camera.eye.y, 4.0 / 1.15, 0.01);

    navigator = Navigator({.eye = {0.0, 0.0, 4.0}});
    navigator.gait = Gait::fly;
    navigator.steer({.turn = {glm::radians(90.0), 0.0}, .push = {0, 0, 1}, .seconds = 1}, nothing,
                    0.0);
    EXPECT_LT(glm::distance(navigator.camera.eye, {1.0, 0.0, 4.0}), 1e-9);
}

TEST(Brushes, AddOnTheFaceAndEraseAndPaintInIt) {
    const Scene scene = world_of({wall});
    const auto after = [&](const Tool& tool) {
        return scene.edited(edit_for(tool.aim(Voxels(scene), at_wall, {}).value(), scene));
    };
    const std::uint64_t before = scene.info().voxels;
    EXPECT_EQ(after({Action::add, Brush::box, 3, 9}).info().voxels, before + 27);
    EXPECT_EQ(after({Action::add, Brush::sphere, 3, 9}).info().voxels, before + 19);
    EXPECT_EQ(after({Action::add, Brush::box, 1, 9}).material_at(0, {0, 2, 0}), 9U);
    EXPECT_EQ(after({Action::erase, Brush::box, 3}).info().voxels, before - 9);
    const Scene painted = after({Action::paint, Brush::box, 3, 9});
    EXPECT_EQ(painted.info().voxels, before);
    EXPECT_EQ(painted.material_at(0, {1, 3, -1}), 9U);
}

TEST(Brushes, FollowATurnedGridAndStartOnTheGround) {
    Scene scene = world_of({wall});
    Placement placement(scene, 0);
    EXPECT_EQ(placement.transform(), scene.transform(0));
    placement.degrees.y = 180.0;
    scene = scene.edited(Edit().place(0, placement.transform()));
    const Tool add{Action::add};
    EXPECT_EQ(add.aim(Voxels(scene), at_wall, {}).value().box.min, glm::ivec3(-1, 2, -2));

    const Ray down{{0.25, 1.0, 0.35}, {0.0, -1.0, 0.0}};
    EXPECT_FALSE(add.aim(Voxels(Scene::blank()), down, {}));
    EXPECT_EQ(add.aim(Voxels(Scene::blank()), down, Ground()).value().box.min, glm::ivec3(2, 0, 3));
}

class Documents : public ::testing::Test {
protected:
    Documents() { save(world_of({wall}), original); }

    [[nodiscard]] Session open() const { return Session::open({.scene = {.files = {original}}}); }

    testing::ScratchFolder folder;
    fs::path original = folder.path() / "wall.vox";
};

TEST_F(Documents, ADragIsOneStepAndDoesNotBuildOnItself) {
    Session session = open();
    Document& document = session.document;
    session.tool.action = Action::add;
    const std::uint64_t before = document.scene().info().voxels;
    for (const double x : {0.05, 0.05, 0.15, 0.05}) {
        session.draw(session.aim({{x, 0.25, 2.0}, at_wall.direction}).value());
    }
    session.end_step();
    EXPECT_EQ(document.scene().info().voxels, before + 2);
    document.undo();
    EXPECT_FALSE(document.can_undo());
    EXPECT_FALSE(document.has_unsaved_edits());
    document.redo();
    EXPECT_TRUE(document.has_unsaved_edits());

    document.undo();
    EXPECT_THROW(document.apply(Edit().set(5, {0, 0, 0}, 1)), InputError);
    EXPECT_TRUE(document.can_redo());
    document.apply(Edit().set(0, {0, 0, 5}, 1));
    EXPECT_FALSE(document.can_redo());
}

TEST_F(Documents, TakeAMaterialFromAnEarlierFile) {
    const fs::path both = folder.write(
        "both.json", R"({"version": 1, "assets": [{"file": "wall.vox"}, {"built_in": "blank"}]})");
    Session session = Session::open({.scene = {.files = {both}}});
    session.document.apply(Edit().define(3, {.name = "clay"}));
    const std::uint32_t count = session.document.scene().material_count();
    for (const int z : {4, 5}) {
        session.draw({.instance = 1, .box = {{0, 0, z}, {1, 1, z + 1}}, .material = 3});
    }
    const Scene& scene = session.document.scene();
    EXPECT_EQ(scene.material(scene.material_at(1, {0, 0, 5})).name, "clay");
    EXPECT_EQ(scene.material_count(), count + 1);
}

TEST_F(Documents, AskBeforeReplacingWhatTheyHaveNotWritten) {
    Document document = open().document;
    document.apply(Edit().set(0, {0, 0, 5}, 1));
    const fs::path link = folder.path() / "link.vox";
    fs::create_symlink(original, link);
    EXPECT_THAT(document.review(link, {}).originals, ElementsAre(link));

    const fs::path side_file = folder.write("new.grid0.vox", "another's");
    EXPECT_THAT(document.review(folder.path() / "new.json", {}).strangers, ElementsAre(side_file));

    folder.write("wall-edited.vox", "another's");
    const fs::path file = document.suggested_file();
    EXPECT_EQ(file.filename(), "wall-edited-2.vox");
    document.save(file, {});
    EXPECT_FALSE(document.has_unsaved_edits());
    EXPECT_TRUE(document.review(file, {}).is_clear());
    fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(1));
    EXPECT_THAT(document.review(file, {}).strangers, ElementsAre(file));
    document.undo();
    EXPECT_TRUE(document.has_unsaved_edits());
}

class Backups : public Documents {
protected:
    /// Adds a voxel, and waits until the only copy in `home` has it.
    void add_voxel(Backup& backup) {
        session.document.apply(Edit().set(0, {0, 0, ++depth}, 1));
        const std::vector<fs::path> earlier = copies();
        testing::wait_until("a backup", [&] {
            backup.follow(session);
            const std::vector<fs::path> found = copies();
            return found.size() == 1 && found != earlier && fs::exists(found.front());
        });
    }

    [[nodiscard]] std::vector<fs::path> copies() const {
        std::vector<fs::path> files;
        std::error_code missing;
        for (const fs::path& copy : fs::directory_iterator(home, missing)) {
            files.push_back(copy / "unsaved.json");
        }
        return files;
    }

    fs::path home = folder.path() / "state/luxel";
    Session session = open();
    int depth = 0;
};

TEST_F(Backups, HoldTheLatestEditsAndAreAbandonedOnlyByAnEnd) {
    const Backup other(home);
    {
        Backup backup(home, {});
        add_voxel(backup);
        add_voxel(backup);
        EXPECT_THAT(other.abandoned(), IsEmpty());
    }
    ASSERT_EQ(other.abandoned(), copies());
    EXPECT_EQ(Scene::load(copies()).info().voxels, session.document.scene().info().voxels);
}

TEST_F(Backups, AreNotSavedAgainIntoTheirOwnFolder) {
    Backup backup(home, {});
    add_voxel(backup);
    const testing::ScopedVariable state("XDG_STATE_HOME", home.parent_path());
    EXPECT_EQ(Session::open({.scene = {.files = copies()}}).document.suggested_file(),
              "unsaved-edited.json");
}

TEST_F(Backups, GoOnceTheEditsAreSaved) {
    Backup backup(home, {});
    add_voxel(backup);
    session.document.save(folder.path() / "saved.vox", {});
    testing::wait_until("the backup to go", [&] {
        backup.follow(session);
        return copies().empty();
    });
}

TEST_F(Backups, SayWhenTheyFailAndTryAgain) {
    const fs::path obstacle = folder.write("state", "no folder");
    Backup backup(home, {});
    session.document.apply(Edit().set(0, {1, 0, 5}, 1));
    const auto follow_for_ever = [&] {
        testing::wait_until("a failure", [&] {
            backup.follow(session);
            return false;
        });
    };
    EXPECT_THAT(follow_for_ever,
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(home.string())));
    fs::remove(obstacle);
    add_voxel(backup);
}

TEST_F(Documents, SayFirstWhatAVoxFileCannotHold) {
    Document document = open().document;
    const fs::path file = folder.path() / "new.vox";
    document.apply(Edit().define(7, {.name = "velvet", .base_color = glm::vec3(0.123F)}));
    EXPECT_FALSE(document.review(file, {}).losses.empty());
    document.save(file, {});
    EXPECT_THAT(document.review(file, {}).losses, IsEmpty());

    const fs::path mesh = folder.write("mesh.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    document = Session::open({.scene = {.files = {original, mesh}}}).document;
    EXPECT_EQ(document.suggested_file().extension(), ".json");
    EXPECT_FALSE(document.review(file, {}).obstacles.empty());
    EXPECT_THROW(std::ignore = document.review(folder.path() / "no/folder.json", {}), InputError);
}

TEST_F(Documents, KeepTheViewAndTheLightInASceneFile) {
    Session session = open();
    session.navigator.camera.eye = {1.0, 2.0, 3.0};
    session.controls.environment.sun = daylight_sun(sun_direction_at(17.0));
    session.controls.exposure = 1.5F;
    const fs::path file = folder.path() / "scene.json";
    session.document.save(file, session.save_options());
    const Session again = Session::open({.scene = {.files = {file}}});
    EXPECT_EQ(again.navigator.camera, session.navigator.camera);
    EXPECT_EQ(again.controls.environment, session.controls.environment);
    EXPECT_EQ(again.controls.exposure, 1.5F);
}

/// As `luxel render` reads them.
RenderSettings settings_from(const std::vector<std::string>& words) {
    cli::RenderOptions options;
    cli::Usage usage;
    cli::add_picture_options(usage.options, options);
    cli::add_display_options(usage.options, options.choices);
    std::vector<const char*> arguments{"luxel"};
    for (const std::string& word : words) {
        arguments.push_back(word.c_str());
    }
    EXPECT_TRUE(cli::parse_arguments(usage, arguments));
    return cli::resolve_settings(options, cli::load_scene(options.scene));
}

TEST_F(Documents, GiveACommandThatReadsBackAsTheSameView) {
    Session session = open();
    Controls& controls = session.controls;
    Camera& camera = session.navigator.camera;
    const auto expect_round_trip = [&] {
        const RenderSettings read = settings_from(
            render_arguments(session.document.source(), {}, camera, controls, {30, 20}));
        const RenderSettings shown = controls.shown_choices(controls.mode(true)).settings();
        EXPECT_EQ(read.camera, camera);
        EXPECT_EQ(read.environment, controls.shown_environment());
        EXPECT_EQ(
            std::tie(read.mode, read.bounces, read.smooth_bounces, read.materials, read.reuse),
            std::tie(shown.mode, shown.bounces, shown.smooth_bounces, shown.materials,
                     shown.reuse));
    };
    expect_round_trip();
    camera.eye = {-1.0 / 3.0, 0.1, 7e-9};
    controls.environment = {.sun = daylight_sun(sun_direction_at(7.3)),
                            .sky = {.color = glm::vec3(0.3F)}};
    expect_round_trip();
    controls.environment.sun->irradiance = glm::vec3(2.5F);
    controls.profile = Profile::realtime;
    controls.realtime.reuse = Reuse::all;
    expect_round_trip();
    camera.projection = Projection::orthographic;
    camera.up = {1.0, 1.0, 0.0};
    controls.display = Display::furnace;
    expect_round_trip();

    EXPECT_EQ(render_command({"it's $HOME.vox", "--eye=-1,2,3"}, "a b.png"),
              R"(luxel render 'it'\''s $HOME.vox' --eye=-1,2,3 -o 'a b.png')");
    EXPECT_EQ(render_command({"a\x1b[2J'"}, "b.png"),
              R"(luxel render $'a\033\1332J\047' -o b.png)");
}

TEST_F(Documents, AreShownInEveryGuideAndAgainAfterTheBudgetRefusesASize) {
    const Session session = open();
    Picture picture(Device({.budget = {.bytes = 100'000'000}}));
    Request request{.scene = session.document.scene(),
                    .camera = session.navigator.camera,
                    .size = {8192, 8192},
                    .controls = session.controls};
    request.controls.display = Display::aov;
    EXPECT_THAT(picture.step(request, {}).status.failure, ::testing::HasSubstr("budget"));

    request.size = {8, 6};
    for (const auto& [name, aov] : cli::aov_names) {
        request.controls.aov = aov;
        const Step step = picture.step(request, {});
        EXPECT_EQ(step.status.failure, "") << name;
        EXPECT_EQ(step.host_picture.value_or(DisplayImage()).width, 8U) << name;
    }
}

TEST(TimeOfDay, RisesInTheEastAndReadsBack) {
    EXPECT_LT(glm::distance(sun_direction_at(6.0), {1.0, 0.0, 0.0}), 1e-9);
    EXPECT_NEAR(hour_of(sun_direction_at(17.25)), 17.25, 1e-9);
    const Sun night = daylight_sun(sun_direction_at(0.0));
    EXPECT_GT(moved(night, sun_direction_at(12.0)).irradiance.r, 1.0F);
}

TEST(FalseColors, TellRestartsApartAndShowMissesBlack) {
    Image values(2, 1, 1);
    values.values = {static_cast<float>(Restart::disocclusion), static_cast<float>(Restart::edit)};
    EXPECT_THAT(false_color(Aov::restart, values, 0.0F).values,
                ElementsAre(255, 25, 25, 255, 25, 255));
    values.values = {3.0F, miss_depth};
    EXPECT_THAT(false_color(Aov::depth, values, 0.0F).values, ElementsAre(127, 127, 127, 0, 0, 0));
}

TEST(Presenting, KeepsToWhatTheSurfaceOffers) {
    const glm::uvec2 window(640, 480);
    VkSurfaceCapabilitiesKHR offer{.minImageCount = 3,
                                   .maxImageCount = 0,
                                   .currentExtent = {UINT32_MAX, UINT32_MAX},
                                   .minImageExtent = {1, 1},
                                   .maxImageExtent = {600, 600},
                                   .supportedTransforms = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR |
                                                          VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR,
                                   .currentTransform = VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR,
                                   .supportedCompositeAlpha = VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR,
                                   .supportedUsageFlags = SwapchainPlan::usage};
    const SwapchainPlan plan = plan_swapchain(offer, window).value();
    EXPECT_EQ(plan.size, glm::uvec2(600, 480));
    EXPECT_EQ(plan.image_count, 4U);
    EXPECT_EQ(plan.transform, VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR);
    EXPECT_EQ(plan.alpha, VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR);

    offer.maxImageCount = 3;
    offer.currentExtent = {300, 200};
    EXPECT_EQ(plan_swapchain(offer, window).value().image_count, 3U);
    EXPECT_EQ(plan_swapchain(offer, window).value().size, glm::uvec2(300, 200));
    offer.currentExtent = offer.minImageExtent = offer.maxImageExtent = {0, 0};
    EXPECT_FALSE(plan_swapchain(offer, window));
    offer.supportedUsageFlags = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    EXPECT_THROW(std::ignore = plan_swapchain(offer, window), DeviceError);
}

TEST(Presenting, OneSlowFrameInAHundredIsWithinTheP99AndTwoAreNot) {
    PresentedTimes times(100);
    times.add(1.0);
    for (int frame = 0; frame < 99; ++frame) {
        times.add(0.010);
    }
    times.add(0.050);
    EXPECT_EQ(times.count(), 100U);
    EXPECT_TRUE(times.meets_target());
    times.add(0.020);
    EXPECT_DOUBLE_EQ(times.percentile_ms(99), 20.0);
    EXPECT_DOUBLE_EQ(times.percentile_ms(50), 10.0);
    EXPECT_FALSE(times.meets_target());
}

} // namespace
} // namespace luxel::view
