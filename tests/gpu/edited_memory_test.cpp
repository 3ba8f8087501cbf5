#include "gpu/device_voxels.hpp"
#include "gpu/harness.hpp"
#include "gpu/probe.hpp"
#include "scene/editing.hpp"
#include "support/files.hpp"
#include "support/random_edits.hpp"
#include "support/scene_builder.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <utility>

// What edits leave in the device's memory, and how much work they take. No ray is traced.
namespace luxel::testing {
namespace {

/// A world and its copy on the test device.
struct Followed {
    explicit Followed(SharedSnapshot first, const TracerSettings& tracer = {Tracer::compute})
        : world(std::move(first)), scene(probe_device(), world, tracer, settings) {}

    /// Returns the work that it took.
    render::DeviceScene::Work apply(const Edit& edit) {
        const render::DeviceScene::Work before = scene.work();
        world = scene::edited(*world, edit);
        EXPECT_TRUE(scene.follow(probe_device(), world, settings));
        const render::DeviceScene::Work after = scene.work();
        return {.updates = after.updates - before.updates,
                .patched_bytes = after.patched_bytes - before.patched_bytes,
                .emitters = after.emitters - before.emitters,
                .world = {after.world.regions - before.world.regions,
                          after.world.top_levels - before.world.top_levels}};
    }

    [[nodiscard]] gpu::Constants constants() const {
        gpu::Constants all;
        scene.specialise(all);
        return all;
    }

    SharedSnapshot world;
    RenderSettings settings;
    render::DeviceScene scene;
};

/// Bytes by the ledger's category.
using Held = std::map<std::string, std::int64_t>;

/// Once nothing is pending.
Held held_beyond(Held earlier = {}) {
    probe_device().wait_idle();
    for (const auto& [category, amount] : probe_device().ledger().usage().categories) {
        earlier[category] = static_cast<std::int64_t>(amount.current) - earlier[category];
    }
    return earlier;
}

/// Returns what the edited scene holds, and what a new one of the same snapshot does.
std::pair<Held, Held> edit_at_random(const TracerSettings& tracer, const CellBox& box,
                                     int transactions, int strokes) {
    const Held at_first = held_beyond();
    RandomEdits edits(box, lamp);
    PlainCells plain(box);
    Followed followed(WorldBuilder().box({box.min, box.min + 1}, grey).build(), tracer);
    followed.apply(Edit().erase(0, box));
    for (int index = 0; index < transactions; ++index) {
        const Edit edit = edits.next(strokes, 12);
        followed.apply(edit);
        plain.apply(edit);
    }
    std::size_t faults = 0;
    scene::for_each_cell(box, [&](const glm::ivec3& cell) {
        faults += first_grid(*followed.world).at(cell) != plain.at(cell) ? 1 : 0;
    });
    EXPECT_EQ(faults, 0U);
    const DeviceVoxels voxels(probe_device(), followed.scene);
    EXPECT_EQ(voxels.wrong_cells(*followed.world, 0, {box.min - 20, box.max + 20}), 0U);
    EXPECT_EQ(voxels.wrong_skip_distances(0), 0U);

    const Held edited = held_beyond(at_first);
    const Held before_fresh = held_beyond();
    const Followed fresh(followed.world, tracer);
    const Held anew = held_beyond(before_fresh);
    for (const char* category : {"geometry", "lights", "acceleration", "staging"}) {
        fmt::print("{}: {} bytes, and {} if built anew\n", category, edited.at(category),
                   anew.at(category));
    }
    EXPECT_LE(edited.at("staging"), (gpu::frames_in_flight + 1) * gpu::StagingPool::largest_kept);
    return {edited, anew};
}

TEST(EditedMemory, AHundredThousandEditsLeaveTheHostsWorldAndNoWaste) {
    const int strokes = slow_tests_wanted() ? 1 : 40;
    const auto [edited, anew] = edit_at_random({Tracer::compute}, {{-50, -20, -40}, {46, 28, 56}},
                                               100'000 / strokes, strokes);
    // A buffer keeps the size of the world's fullest moment, and grows by 64 KiB or a quarter.
    EXPECT_LT(edited.at("geometry"), (anew.at("geometry") * 3 / 2) + (2 << 16));
    // A quarter of the emitters may also be dark.
    EXPECT_LT(edited.at("lights"), anew.at("lights") * 2);
}

TEST(EditedMemory, TheDriversStructuresDoNotPileUp) {
    const Tracer tracer = every_tracer().back().tracer;
    if (tracer == Tracer::compute) {
        GTEST_SKIP() << "the device has only the compute tracer";
    }
    const auto [edited, anew] = edit_at_random({tracer, Merge::greedy, Region::bricks_2x2x2},
                                               {{-16, -16, -16}, {32, 16, 16}}, 50, 4);
    EXPECT_LT(edited.at("acceleration"), 2 * anew.at("acceleration"));
    EXPECT_EQ(edited.at("scratch"), 0);
}

TEST(EditedMemory, SkipDistancesStayExactAsBlocksComeAndGo) {
    const CellBox box{{0, 0, 0}, {208, 112, 160}};
    Followed followed(
        WorldBuilder().box({box.min, box.min + 1}, grey).box({box.max - 1, box.max}, grey).build());
    RandomEdits edits({box.min + 1, box.max - 1}, blue);
    for (int round = 0; round < 60; ++round) {
        Edit edit = edits.next(1 + (round % 4), 20);
        if (round % 7 == 6) {
            edit.append(edits.next(4, 200));
        }
        followed.apply(edit);
        ASSERT_EQ(DeviceVoxels(probe_device(), followed.scene).wrong_skip_distances(0), 0U)
            << "in round " << round;
    }
}

TEST(EditedMemory, AGridGrowsInEveryDirectionWithFewMovesOfItsDirectory) {
    Followed followed(WorldBuilder().courtyard().build());
    const gpu::Constants at_first = followed.constants();
    int moves = 0;
    for (int reach = 10; reach < 400; reach += 2) {
        const glm::ivec3 corner = followed.scene.tree_corners().front();
        followed.apply(Edit().set(0, {-reach, 2, 1}, red).set(0, {1, reach / 4, reach}, blue));
        moves += followed.scene.tree_corners().front() != corner ? 1 : 0;
    }
    EXPECT_LE(moves, 8);
    EXPECT_EQ(followed.constants(), at_first);
    const DeviceVoxels voxels(probe_device(), followed.scene);
    EXPECT_EQ(voxels.wrong_cells(*followed.world, 0, {{-410, -9, -9}, {9, 9, 9}}), 0U);
    EXPECT_EQ(voxels.wrong_cells(*followed.world, 0, {{-1, -9, -9}, {3, 110, 410}}), 0U);
    EXPECT_EQ(voxels.wrong_skip_distances(0), 0U);
}

TEST(EditedMemory, AVastWorldsDeeperTreesFollowAndShrinkBack) {
    Followed followed(WorldBuilder().courtyard().build());
    const CellBox near{glm::ivec3(-40), glm::ivec3(40)};
    const CellBox far{near.min + ten_kilometres, near.max + ten_kilometres};
    followed.apply(Edit().set(0, far.min, red).set(0, far.max - 1, red));
    EXPECT_GT(followed.constants().at("tree_levels"), 2U);
    RandomEdits here(near, blue);
    RandomEdits there(far, blue);
    for (int round = 0; round < 20; ++round) {
        followed.apply(here.next(3, 40).append(there.next(3, 40)));
    }
    const DeviceVoxels deep(probe_device(), followed.scene);
    EXPECT_EQ(deep.wrong_cells(*followed.world, 0, near), 0U);
    EXPECT_EQ(deep.wrong_cells(*followed.world, 0, far), 0U);
    EXPECT_EQ(deep.wrong_skip_distances(0), 0U);

    followed.apply(Edit().erase(0, far));
    EXPECT_EQ(followed.constants().at("tree_levels"), 2U);
    EXPECT_EQ(DeviceVoxels(probe_device(), followed.scene).wrong_cells(*followed.world, 0, near),
              0U);
}

/// 4 by 4 chunks of floor, with a lamp of 6 faces above and a buried one.
SharedSnapshot lit_floor() {
    return WorldBuilder()
        .box({{0, 0, 0}, {128, 4, 128}}, grey)
        .box({{70, 9, 70}, {71, 10, 71}}, lamp)
        .box({{20, 1, 20}, {21, 2, 21}}, lamp)
        .build();
}

TEST(EditedMemory, OnlyWhatChangedIsRebuilt) {
    for (const TracerSettings& tracer : every_tracer()) {
        SCOPED_TRACE(name_of(tracer));
        const std::uint64_t by_driver = tracer.tracer != Tracer::compute ? 1 : 0;
        Followed followed(lit_floor(), tracer);
        const gpu::Constants at_first = followed.constants();

        const auto beside_the_lamp = followed.apply(Edit().set(0, {72, 9, 70}, green));
        EXPECT_EQ(beside_the_lamp.world.regions, by_driver);
        EXPECT_EQ(beside_the_lamp.emitters, 0U);
        EXPECT_LT(beside_the_lamp.patched_bytes, 4096U);
        EXPECT_EQ(followed.apply(Edit().erase(0, {{31, 3, 5}, {32, 4, 6}})).world.regions,
                  2 * by_driver);

        const auto painted = followed.apply(Edit().paint(0, {{90, 0, 0}, {128, 9, 60}}, red));
        EXPECT_EQ(painted.world.regions + painted.world.top_levels + painted.emitters, 0U);
        EXPECT_EQ(followed.apply(Edit().erase(0, {{20, 2, 20}, {21, 4, 21}})).emitters, 1U);

        glm::dmat4x3 shifted = followed.world->transform_of(0);
        shifted[3].x += 0.25;
        const auto moved = followed.apply(Edit().place(0, shifted));
        EXPECT_EQ(moved.world.regions, 0U);
        EXPECT_EQ(moved.world.top_levels, by_driver);

        followed.apply(Edit().erase(0, {glm::ivec3(-1000), glm::ivec3(1000)}));
        EXPECT_EQ(followed.constants(), at_first);
    }
}

TEST(EditedMemory, TheComputeTracerNeitherWaitsNorAllocates) {
    Followed followed(lit_floor());
    const auto frame = [&](int index) {
        const gpu::Submission queued = probe_device().submit([](gpu::Commands&) {});
        const CellBox box{{40, 4, 40}, {48, 9, 48}};
        followed.apply(Edit().fill(0, box, index % 2 == 0 ? std::uint32_t{lamp} : no_material));
        EXPECT_FALSE(queued->done);
    };
    for (int index = 0; index < 8; ++index) {
        frame(index);
    }
    const MemoryUsage::Amount settled = probe_device().ledger().usage().total;
    const gpu::Buffer leaves = followed.scene.surfaces().leaves();
    for (int index = 0; index < 40; ++index) {
        frame(index);
        ASSERT_EQ(probe_device().ledger().usage().total.current, settled.current);
    }
    EXPECT_EQ(followed.scene.surfaces().leaves().allocation(), leaves.allocation());
}

TEST(EditedMemory, AWalkingEyeAndAnotherFilterKeepTheScene) {
    SceneBuilder builder;
    scene::Material pictured;
    pictured.textures[scene::TextureSlot::base_color] = builder.random_texture(8);
    WorldBuilder road;
    road.box({{0, 0, 0}, {1000, 1, 4}}, grey).box({{5, 3, 1}, {6, 4, 2}}, lamp);
    const scene::MaterialId picture = builder.add(pictured);
    Followed followed(
        builder.grid(road).mesh({cube(1, picture)}, {pose({0, 3, 0}), pose({9, 3, 0})}).build());

    followed.settings.camera.eye = {90.0, 0.0, 0.2};
    EXPECT_EQ(followed.apply({}).emitters, 0U);
    EXPECT_EQ(followed.scene.origin(), followed.settings.camera.eye);

    for (const TextureFilter filter : {TextureFilter::ray_cone, TextureFilter::none}) {
        followed.settings.texture_filter = filter;
        EXPECT_EQ(followed.apply({}).patched_bytes, 0U);
        EXPECT_EQ(followed.constants().at("filters_textures") != 0, filter != TextureFilter::none);
    }
}

} // namespace
} // namespace luxel::testing
