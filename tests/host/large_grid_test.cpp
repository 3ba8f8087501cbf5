#include "core/digest.hpp"
#include "io/load.hpp"
#include "io/save/draft.hpp"
#include "luxel/error.hpp"
#include "scene/bricks.hpp"
#include "scene/census.hpp"
#include "scene/contents.hpp"
#include "scene/editing.hpp"
#include "scene/extent.hpp"
#include "scene/grid_builder.hpp"
#include "scene/terrain/terrain.hpp"
#include "support/files.hpp"
#include "support/random_edits.hpp"
#include "support/worlds.hpp"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

// The short cuts that large grids take, each against the plain way, and the terrain.
namespace luxel::testing {
namespace {

using scene::MaterialId;
using scene::Snapshot;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

template <typename Visit> void for_each_filled_cell(const Snapshot& world, const Visit& visit) {
    const scene::VoxelGrid& grid = first_grid(world);
    scene::for_each_brick(grid, grid.bounds(), [&](const scene::Brick& brick, const CellBox& box) {
        scene::for_each_cell(box, [&](const glm::ivec3& cell) {
            if (brick.at(cell) != scene::air) {
                visit(cell, brick.at(cell));
            }
        });
    });
}

Snapshot generated(const CellBox& box, const CellGenerator& generator) {
    return scene::snapshot_of(
        {.materials = {{}, {}, {}}, .grids = {{.box = box, .generator = generator}}});
}

/// Empty, solid and speckled layers.
MaterialId layered(const glm::ivec3& cell) {
    const int layer = (cell.y + 1000) / 50 % 3;
    return static_cast<MaterialId>(layer < 2 ? layer : (cell.x + (cell.y * cell.z)) & 3);
}

TEST(GeneratedGrid, HoldsWhatItsGeneratorOrItsArraySays) {
    const CellBox box{{-37, -75, 5}, {30, 600, 43}};
    scene::GridBuilder builder;
    std::vector<MaterialId> array;
    scene::for_each_cell(
        box, [&](const glm::ivec3& cell) { builder.set(cell, array.emplace_back(layered(cell))); });
    const scene::VoxelGrid plain = builder.build();

    std::atomic<std::size_t> cells_asked = 0;
    const Snapshot world = generated(box, [&](const CellBox& part, std::span<MaterialId> cells) {
        EXPECT_TRUE(glm::all(glm::lessThanEqual(part.size(), glm::ivec3(32, 512, 32))));
        EXPECT_EQ(std::ranges::count(cells, scene::air), std::ssize(cells));
        cells_asked += cells.size();
        auto next = cells.begin();
        scene::for_each_cell(part, [&](const glm::ivec3& cell) { *next++ = layered(cell); });
    });
    EXPECT_EQ(cells_asked, array.size());
    EXPECT_THAT(first_grid(world).bricks_unlike(plain), IsEmpty());
    EXPECT_EQ(first_grid(world).bounds(), plain.bounds());

    const Snapshot listed =
        scene::snapshot_of({.materials = {{}, {}, {}}, .grids = {{.box = box, .cells = array}}});
    EXPECT_THAT(first_grid(listed).bricks_unlike(plain), IsEmpty());
}

TEST(GeneratedGrid, ReportsWhatGoesWrong) {
    const CellGenerator fourth = [](const CellBox& /*part*/, auto cells) { cells.back() = 4; };
    const CellBox small{.max = glm::ivec3(40)};
    EXPECT_THAT([&] { return generated(small, fourth); },
                ThrowsMessage<InputError>(HasSubstr("grid 0: there is no material 4")));
    EXPECT_THAT([&] { return generated({.max = glm::ivec3(100'000)}, fourth); },
                ThrowsMessage<InputError>(HasSubstr("the limit is")));
    const SceneContents both{.grids = {{.box = small, .cells = {0}, .generator = fourth}}};
    EXPECT_THAT([&] { return scene::snapshot_of(both); },
                ThrowsMessage<InputError>(HasSubstr("both cells and a generator")));
    const CellGenerator failing = [](const auto&, auto) { throw std::range_error("its own"); };
    EXPECT_THROW(std::ignore = generated(small, failing), std::range_error);
}

TEST(EditedGrid, KnowsItsMaterialsAndItsReachWithoutCounting) {
    const CellBox box{{-50, -20, -40}, {46, 28, 56}};
    SharedSnapshot world = WorldBuilder().box({box.min, box.min + 1}, grey).build(1.0);
    RandomEdits edits(box, white_lamp);
    for (int round = 0; round < 30; ++round) {
        world = scene::edited(*world, edits.next(6, 70));
        const glm::dvec3 direction{(round % 3) - 1, (round % 5) - 2.3, (round % 7) - 3};
        std::vector<std::uint64_t> counts(world->materials.size());
        double reach = -1e9;
        for_each_filled_cell(*world, [&](const glm::ivec3& cell, MaterialId material) {
            ++counts[material];
            reach =
                std::max(reach, glm::dot(direction, glm::dvec3(cell) + glm::step(0.0, direction)));
        });
        const std::vector<scene::Tally> tallies = scene::tally_by_material(*world);
        ASSERT_TRUE(std::ranges::equal(tallies, counts, {}, &scene::Tally::cells)) << round;
        ASSERT_DOUBLE_EQ(scene::Extent(*world).reach(direction), reach) << round;
    }
}

TEST(Terrain, HasStrataCavesAndATownWithLamps) {
    constexpr int side = 200;
    const Snapshot world = scene::snapshot_of(scene::terrain_contents(side, 1.0));
    std::map<std::string, int> counts;
    int cave_floor = 0;
    for_each_filled_cell(world, [&](const glm::ivec3& cell, MaterialId /*material*/) {
        cave_floor +=
            cell.y < 40 && first_grid(world).at(cell + glm::ivec3(0, 1, 0)) == scene::air ? 1 : 0;
    });
    const std::vector<scene::Tally> tallies = scene::tally_by_material(world);
    for (std::size_t material = 1; material < tallies.size(); ++material) {
        counts[world.materials[material].name] += static_cast<int>(tallies[material].cells);
    }
    for (const char* name : {"basalt", "granite", "coal", "soil", "grass", "cobbles", "tiles",
                             "lit window", "lamplight", "blue crystal"}) {
        EXPECT_GT(counts[name], 0) << name;
    }
    EXPECT_GT(cave_floor, side * side / 10);
    // What 10⁹ voxels need at a side of 4,096.
    EXPECT_GT(scene::take_census(world).voxels, 60U * side * side);
    for (const Camera& camera : world.cameras) {
        EXPECT_EQ(first_grid(world).at(glm::floor(camera.eye)), scene::air) << camera.name;
    }
}

// A saved terrain holds only its changes, so other cells here would alter users' worlds.
TEST(Terrain, KeepsItsCellsAndMaterialsForSavedWorlds) {
    const Snapshot world = scene::snapshot_of(scene::terrain_contents(480, 1.0));
    Digest digest;
    for (const auto& [key, chunk] : first_grid(world).chunks()) {
        digest.add(key);
        for (const scene::Brick& brick : chunk->bricks) {
            brick.cells ? digest.add(*brick.cells) : digest.add(brick.uniform);
        }
    }
    for (const scene::Material& material : world.materials) {
        digest.add_bytes(std::as_bytes(std::span(material.name)));
    }
    EXPECT_EQ(digest.value(), 0x98DCFAAF236A9B56U);
}

TEST(Terrain, IsTheMiddleOfEveryLargerOne) {
    const Snapshot large = scene::snapshot_of(scene::terrain_contents(480, 1.0));
    const Snapshot small = scene::snapshot_of(scene::terrain_contents(421, 1.0));
    const CellBox box = first_grid(small).bounds();
    ASSERT_EQ(box.size().x, 421);
    Edit trim;
    for (const int axis : {0, 2}) {
        CellBox before{glm::ivec3(-999), glm::ivec3(999)};
        CellBox after = before;
        before.max[axis] = box.min[axis];
        after.min[axis] = box.max[axis];
        trim.erase(0, before).erase(0, after);
    }
    EXPECT_THAT(first_grid(*scene::edited(large, trim)).bricks_unlike(first_grid(small)),
                IsEmpty());
    EXPECT_THROW(std::ignore = scene::terrain_contents(8193, 1.0), InputError);
}

TEST(Terrain, IsPlacedByASceneFileAndSavedByItsSide) {
    const ScratchFolder folder;
    const std::array files{folder.write("a.json", R"({"version": 1, "assets": [
        {"built_in": "terrain", "side": 40}, {"built_in": "terrain", "side": 50}]})")};
    const Snapshot placed = io::load_scene(files, {});
    io::save::draft(placed, files.front(), {}).write();
    const Snapshot read = io::load_scene(files, {});
    EXPECT_EQ(read.provenance->sources.at(0).built_in, io::BuiltIn::terrain);
    EXPECT_EQ(read.grids.at(0).grid->bounds().size().x, 40);
    EXPECT_EQ(read.grids.at(1).grid->bounds().size().x, 50);
}

} // namespace
} // namespace luxel::testing
