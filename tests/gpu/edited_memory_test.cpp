#include "gpu/device_voxels.hpp"
#include "gpu/harness.hpp"
#include "gpu/probe.hpp"
#include "scene/contents.hpp"
#include "scene/editing.hpp"
#include "scene/terrain/terrain.hpp"
#include "support/files.hpp"
#include "support/random_edits.hpp"
#include "support/scene_builder.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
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

TEST(EditedMemory, ADirectoryThatGrowsLargeHasShorterSkips) {
    Followed followed(WorldBuilder()
                          .box({{0, 0, 0}, {1, 1, 1}}, grey)
                          .box({{900, 400, 900}, {901, 401, 901}}, grey)
                          .build());
    for (const glm::ivec3& cell : {glm::ivec3(-20, 420, 930), {1000, 9, 500}, {450, 200, 450}}) {
        followed.apply(Edit().set(0, cell, red));
        ASSERT_EQ(followed.constants().at("tree_levels"), 2U);
        EXPECT_EQ(DeviceVoxels(probe_device(), followed.scene).wrong_skip_distances(0, 31), 0U);
    }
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

/// The emitters that shine, by the id under which the table of slots finds each.
std::map<std::uint64_t, std::array<float, 4>> findable_emitters(const shade::SceneLights& lights) {
    const shade::PackedLightTree& tree = lights.tree;
    std::map<std::uint64_t, std::array<float, 4>> found;
    for (std::uint32_t index = 0; index < tree.emitters.size(); ++index) {
        const shared::PackedEmitter& emitter = tree.emitters[index];
        std::size_t slot = shared::surface_hash(emitter.surface_low, emitter.surface_high);
        const auto held = [&] { return tree.slots[slot % tree.slots.size()]; };
        while (held() != index && held() != shared::no_emitter) {
            ++slot;
        }
        EXPECT_EQ(held() == index, emitter.emission != glm::vec3(0.0F));
        if (held() == index) {
            const glm::vec3 place =
                glm::round(100.0 * (glm::dvec3(emitter.position) + lights.origin()));
            found[(std::uint64_t{emitter.surface_high} << 32U) | emitter.surface_low] = {
                place.x, place.y, place.z, emitter.emission.x};
        }
    }
    return found;
}

TEST(EditedMemory, LightsThatFollowAreThoseOfANewTree) {
    WorldBuilder floor;
    floor.box({{0, 0, 0}, {40, 2, 40}}, grey).box({{9, 9, 9}, {29, 10, 29}}, lamp);
    SharedSnapshot world =
        SceneBuilder().grid(floor).mesh({cube(1, white_lamp)}, {pose({1, 3, 1})}).build();
    surface::Layout layout(world, {});
    shade::SceneLights lights;
    lights.follow(layout);
    // Returns how many emitters were sorted into tiers.
    const auto apply = [&](const Edit& edit) {
        const std::uint64_t before = lights.tree.emitters_built();
        world = scene::edited(*world, edit);
        EXPECT_TRUE(layout.can_follow(*world, {}));
        layout.follow(world, {});
        lights.follow(layout);
        shade::SceneLights fresh;
        fresh.follow(layout);
        EXPECT_EQ(findable_emitters(lights), findable_emitters(fresh))
            << "version " << world->version;
        return lights.tree.emitters_built() - before;
    };
    // Each of these gives the cells other ids.
    EXPECT_EQ(apply(Edit().set(0, {-70, 5, 5}, lamp)), 6U);
    EXPECT_EQ(apply(Edit().set(0, {5, 300, -90}, red).erase(0, {{-70, 5, 5}, {-69, 6, 6}})), 0U);
    // And these outgrow the table of slots.
    for (int row = 0; row < 12; ++row) {
        apply(Edit().fill(0, {{0, 14 + (2 * row), 0}, {30, 15 + (2 * row), 1}}, lamp));
    }
    apply(Edit().define(lamp, {.emission = {7, 1, 1}}));
    apply(Edit().define(red, {.emission = {2, 1, 1}}).set(0, {3, 3, 3}, red));
    apply(Edit().define(lamp, {}).define(white_lamp, {}));
    EXPECT_EQ(findable_emitters(lights).size(), 12U);
}

TEST(EditedMemory, AChangeOfEmissionKeepsTheVoxels) {
    Followed followed(lit_floor());
    const gpu::Buffer leaves = followed.scene.surfaces().leaves();
    EXPECT_EQ(followed.apply(Edit().define(lamp, {.emission = {7, 1, 1}})).emitters, 6U);
    EXPECT_EQ(followed.apply(Edit().define(lamp, {})).emitters, 0U);
    EXPECT_EQ(followed.scene.surfaces().leaves().allocation(), leaves.allocation());
}

TEST(EditedMemory, AMeshThatBeginsToGlowNeedsItsVerticesAgain) {
    Followed followed(SceneBuilder().mesh({cube(1, red)}, {pose({0, 3, 0})}).build());
    const auto lit = scene::edited(*followed.world, Edit().define(red, {.emission = {1, 1, 1}}));
    EXPECT_FALSE(followed.scene.follow(probe_device(), lit, followed.settings));
}

TEST(EditedMemory, TheTerrainReachesTheDeviceCellForCell) {
    const Followed followed(std::make_shared<const scene::Snapshot>(
        scene::snapshot_of(scene::terrain_contents(90, 0.1))));
    const DeviceVoxels voxels(probe_device(), followed.scene);
    EXPECT_EQ(voxels.wrong_cells(*followed.world, 0, first_grid(*followed.world).bounds()), 0U);
    EXPECT_EQ(voxels.wrong_skip_distances(0), 0U);
}

TEST(EditedMemory, ALeafMayHaveAMaterialForEachCell) {
    SceneContents contents{.materials = std::vector<Material>(600),
                           .grids = {{.box = {.max = {32, 16, 16}}}}};
    scene::for_each_cell(contents.grids[0].box, [&](const glm::ivec3& cell) {
        const int kinds = cell.x < 16 ? 599 : 1 + cell.z + cell.y / 4;
        contents.grids[0].cells.push_back(static_cast<std::uint16_t>(
            (scene::cube_index(cell, 2) % kinds) + (cell.x < 16 ? 500 : 0)));
    });
    const Followed followed(std::make_shared<const scene::Snapshot>(scene::snapshot_of(contents)));
    EXPECT_EQ(DeviceVoxels(probe_device(), followed.scene)
                  .wrong_cells(*followed.world, 0, contents.grids[0].box),
              0U);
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
