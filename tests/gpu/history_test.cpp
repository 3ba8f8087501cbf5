#include "gpu/realtime_scenes.hpp"
#include "oracle/view.hpp"
#include "support/scene_builder.hpp"

#include <fmt/core.h>
#include <glm/trigonometric.hpp>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace luxel::testing {
namespace {

using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;
using ::testing::Each;

/// Each pixel's ray then shows just what `surfaces` says.
Shot centred(Shot shot) {
    shot.settings.anti_aliasing = false;
    return shot;
}

/// For each pixel, why it has restarted in the last frame, if it has.
std::vector<std::optional<Restart>> restarts(Renderer& renderer) {
    const Image ages = renderer.aov(Aov::age);
    const Image reasons = renderer.aov(Aov::restart);
    std::vector<std::optional<Restart>> found(ages.values.size());
    for (std::size_t pixel = 0; pixel < found.size(); ++pixel) {
        if (ages.values[pixel] == 1.0F) {
            found[pixel] = static_cast<Restart>(reasons.values[pixel]);
        }
    }
    return found;
}

void step(Renderer& renderer, const Update& update) {
    renderer.update(update);
    renderer.render(1);
}

/// Nearly every pixel is as old as the walk, which crosses many cells and the cube's triangles.
AssertionResult keeps_history(const Shot& shot, const Device& device) {
    Renderer renderer = renderer_of(shot, device);
    for (int frame = 0; frame < 12; ++frame) {
        step(renderer, {.camera = shifted(shot.settings.camera, {0.013 * frame, 0.0, 0.0})});
    }
    const std::vector<float> ages = renderer.aov(Aov::age).values;
    const auto old = std::ranges::count(ages, 12.0F);
    return old >= std::ssize(ages) * 9 / 10
               ? AssertionSuccess()
               : AssertionFailure() << fmt::format("{} of {} pixels are old", old, ages.size());
}

/// After a step aside, the floor that the pillar hid restarts, and says why.
AssertionResult rejects_history(const Device& device) {
    const Shot shot = centred(pillar_shot());
    Renderer renderer = renderer_of(shot, device);
    renderer.render(4);
    const std::vector<PixelSurface> before = renderer.surfaces();
    step(renderer, {.camera = shifted(shot.settings.camera, {1.0, 0.0, 0.0})});
    const std::vector<PixelSurface> now = renderer.surfaces();
    const Image motion = renderer.aov(Aov::motion);
    const std::vector reasons = restarts(renderer);

    const auto width = std::ptrdiff_t{motion.width};
    std::size_t uncovered = 0;
    for (std::ptrdiff_t pixel = 0; pixel < std::ssize(now); ++pixel) {
        const auto was_hidden = [&](std::ptrdiff_t aside) {
            const std::ptrdiff_t x =
                (pixel % width) + std::lround(motion.values[3 * pixel]) + (aside % 5) - 2;
            const std::ptrdiff_t y =
                (pixel / width) + std::lround(motion.values[(3 * pixel) + 1]) + (aside / 5) - 2;
            return x >= 0 && x < width && y >= 0 && y < motion.height &&
                   before[(y * width) + x].material == red;
        };
        if (now[pixel].material == grey &&
            std::ranges::all_of(std::views::iota(0, 25), was_hidden)) {
            ++uncovered;
            if (reasons[pixel] != Restart::disocclusion) {
                return AssertionFailure()
                       << fmt::format("pixel {} keeps the pillar's light", pixel);
            }
        }
    }
    return uncovered > 20 ? AssertionSuccess() : AssertionFailure() << "no floor is uncovered";
}

TEST(History, FollowsSurfacesAcrossCellsAndTriangles) {
    EXPECT_TRUE(keeps_history(pillar_shot(), test_device()));
    EXPECT_TRUE(keeps_history(cube_shot(), test_device()));
    EXPECT_TRUE(keeps_history(moved(pillar_shot(), ten_kilometres_in_metres), test_device()));
}

TEST(History, RestartsWhereASurfaceComesIntoView) {
    EXPECT_TRUE(rejects_history(test_device()));
}

TEST(PlantedError, RestartingEveryFrameIsCaught) {
    EXPECT_FALSE(keeps_history(pillar_shot(), device_with("always_restarts", "temporal")));
}

TEST(PlantedError, NeverRejectingIsCaught) {
    const Device device = device_with("never_rejects", "temporal");
    EXPECT_TRUE(keeps_history(pillar_shot(), device));
    EXPECT_FALSE(rejects_history(device));
}

TEST(History, OfAStillPictureOnlyAges) {
    Renderer renderer = renderer_of(centred(pillar_shot()));
    renderer.render(7);
    EXPECT_THAT(renderer.aov(Aov::age).values, Each(7.0F));
    EXPECT_THAT(renderer.aov(Aov::restart).values, Each(static_cast<float>(Restart::start)));
    EXPECT_THAT(renderer.aov(Aov::motion).values, Each(0.0F));
}

TEST(History, RestartsAtACutANewSizeNewSettingsAndANewScene) {
    Shot shot = pillar_shot();
    Renderer renderer = renderer_of(shot);
    const auto after = [&](const std::function<void()>& change) {
        renderer.render(2);
        change();
        renderer.render(1);
        return restarts(renderer);
    };
    EXPECT_THAT(after([&] { renderer.update({.is_cut = true}); }), Each(Restart::camera_cut));
    EXPECT_THAT(after([&] { renderer.update({.scene = Scene(pillar_shot().world)}); }),
                Each(Restart::start));
    shot.settings.bounces = 1;
    EXPECT_THAT(after([&] { renderer.set_settings(shot.settings); }), Each(Restart::start));
    shot.settings.width = 17;
    EXPECT_THAT(after([&] { renderer.set_settings(shot.settings); }), Each(Restart::start));
    EXPECT_EQ(renderer.image().width, 17U);
}

TEST(History, RestartsInAnEditedBrickAndNowhereElse) {
    const Shot shot = centred(pillar_shot());
    const glm::ivec3 cell{12, 0, 4};
    for_each_affordable_tracer([&](Renderer& renderer) {
        renderer.set_scene(Scene(shot.world), shot.settings);
        renderer.render(3);
        step(renderer, {.scene = Scene(shot.world).edited(Edit().set(0, cell, blue))});
        const std::vector<PixelSurface> surfaces = renderer.surfaces();
        const std::vector reasons = restarts(renderer);
        for (std::size_t pixel = 0; pixel < surfaces.size(); ++pixel) {
            const bool is_in_brick = surfaces[pixel].kind == PixelSurface::Kind::voxel &&
                                     surfaces[pixel].cell >> 3 == cell >> 3;
            ASSERT_EQ(reasons[pixel], is_in_brick ? std::optional(Restart::edit) : std::nullopt);
        }
        EXPECT_GT(std::ranges::count(reasons, Restart::edit), 20);
        renderer.render(1);
        EXPECT_THAT(restarts(renderer), Each(std::nullopt));
    });
}

/// How many pixels restart for `reason` when the cube goes from one pose to another.
std::ptrdiff_t restarts_for(Restart reason, const glm::dmat4& from, const glm::dmat4& to,
                            const Shot& shot = cube_shot()) {
    const Scene before = Scene(shot.world).edited(Edit().place(1, glm::dmat4x3(from)));
    Renderer renderer = renderer_of(centred({before.snapshot(), shot.settings}));
    renderer.render(2);
    step(renderer, {.scene = before.edited(Edit().place(1, glm::dmat4x3(to)))});
    return std::ranges::count(restarts(renderer), reason);
}

TEST(History, TellsItsReasonsApart) {
    const glm::dvec3 size(0.4);
    const glm::dmat4 standing = pose({0.0, 0.5, 0.0}, size);
    const glm::dmat4 away = pose({0.0, 0.5, 30.0}, size);
    EXPECT_GT(restarts_for(Restart::disocclusion, standing, away), 100);
    // A tile lay a hair above the floor.
    EXPECT_GT(restarts_for(Restart::surface, pose({0.0, 0.1, 0.0}, {0.6, 0.001, 0.6}), away), 100);

    // So did this one, but its normals lean.
    scene::Primitive leaning = level_square(0.0F, 0.6F, red);
    leaning.normals.assign(leaning.positions.size(), glm::normalize(glm::vec3(0.0F, 1.0F, 1.5F)));
    EXPECT_GT(restarts_for(Restart::normal, pose({0.0, 0.101, 0.0}), away, on_floor(leaning)), 100);

    // Rays passed through the back of a card, which then turns round.
    const Shot card = on_floor(quad({0, 0, 0}, {0, 0.4F, 0}, {0.4F, 0, 0}, red));
    const glm::dmat4 turned = pose({0, 0.7, 0}, {-1, 1, -1});
    EXPECT_GT(restarts_for(Restart::depth, pose({0, 0.7, 0}), turned, card), 100);
}

/// Where `camera` shows a point, in pixels from the top left.
glm::dvec2 project(const RenderSettings& settings, const glm::dvec3& point) {
    const Camera& camera = settings.camera;
    const glm::dvec3 forward = glm::normalize(camera.look_at - camera.eye);
    const glm::dvec3 right = glm::normalize(glm::cross(forward, camera.up));
    const glm::dvec3 way = point - camera.eye;
    const double height =
        camera.projection == Projection::orthographic
            ? camera.orthographic_height
            : 2.0 * std::tan(glm::radians(camera.fov_degrees) / 2.0) * glm::dot(way, forward);
    const glm::dvec2 offset(glm::dot(way, right), glm::dot(way, glm::cross(forward, right)));
    return (offset * (settings.height / height)) +
           (0.5 * glm::dvec2(settings.width, settings.height));
}

void expect_motion(const Shot& shot) {
    const Scene before(shot.world);
    const glm::dmat4 moved_pose = pose({0.15, 0.52, 0.1}, glm::dvec3(0.41), 6.0);
    const glm::dmat4 back = glm::dmat4(before.transform(1)) * glm::inverse(moved_pose);
    RenderSettings settings = shot.settings;
    settings.camera.eye += glm::dvec3(0.1, 0.05, -0.1);

    Renderer renderer = renderer_of(shot);
    renderer.render(3);
    step(renderer, {before.edited(Edit().place(1, glm::dmat4x3(moved_pose))), settings.camera});
    const std::vector<PixelSurface> surfaces = renderer.surfaces();
    const Image motion = renderer.aov(Aov::motion);
    const Image ages = renderer.aov(Aov::age);
    const oracle::View view(settings);
    std::array<int, 2> on_cube_and_old{};
    for (std::uint32_t pixel = 0; pixel < surfaces.size(); ++pixel) {
        const PixelSurface& surface = surfaces[pixel];
        if (surface.kind == PixelSurface::Kind::miss) {
            continue;
        }
        const glm::dvec2 centre =
            glm::dvec2(glm::uvec2(pixel % motion.width, pixel / motion.width)) + 0.5;
        const oracle::Ray ray = view.ray(centre);
        glm::dvec3 point = ray.at(surface.depth / view.depth_per_metre(ray));
        if (surface.instance == 1) {
            point = back * glm::dvec4(point, 1.0);
            ++on_cube_and_old[0];
            on_cube_and_old[1] += ages.values[pixel] == 4.0F ? 1 : 0;
        }
        const glm::dvec2 found(motion.values[std::size_t{3} * pixel],
                               motion.values[(3 * pixel) + 1]);
        ASSERT_LT(glm::distance(found, project(shot.settings, point) - centre), 0.01) << pixel;
    }
    EXPECT_GT(on_cube_and_old[0], 100);
    EXPECT_GT(on_cube_and_old[1], on_cube_and_old[0] * 9 / 10)
        << "the cube takes its history along";
}

TEST(History, MotionVectorsFollowTheCameraAndMovingInstances) {
    Shot shot = centred(cube_shot());
    expect_motion(shot);
    shot.settings.camera = orthographic({2.3, 5.6, 6.4}, {0.03, 0.3, 0.0}, 3.0);
    expect_motion(shot);
}

TEST(History, OfTheReferenceRestartsWhenAnythingMoves) {
    Shot shot = pillar_shot();
    shot.settings = with_profile(shot.settings, Mode::reference);
    Renderer renderer = renderer_of(shot);
    const auto samples_after = [&](const Update& update) {
        renderer.render(2);
        renderer.update(update);
        return renderer.stats().samples;
    };
    const Scene scene(shot.world);
    EXPECT_EQ(samples_after({scene, shot.settings.camera, shot.settings.environment}), 2U);
    EXPECT_EQ(samples_after({.scene = scene.edited(Edit().erase(0, pillar))}), 0U);
    EXPECT_EQ(samples_after({.environment = Environment{.sun = shot.settings.environment.sun}}),
              0U);
    const Scene moved =
        scene.edited(Edit().place(0, glm::dmat4x3(pose({0.2, 0, 0}, glm::dvec3(0.1)))));
    EXPECT_EQ(samples_after({.scene = moved}), 0U);
    shot.settings.camera.eye.x += 0.1;
    EXPECT_EQ(
        samples_after({.camera = shot.settings.camera, .environment = shot.settings.environment}),
        0U);

    renderer.render(2);
    const Image followed = renderer.image();
    renderer.set_scene(moved, shot.settings);
    renderer.render(2);
    EXPECT_EQ(followed.values, renderer.image().values);
}

} // namespace
} // namespace luxel::testing
