#include "luxel/error.hpp"
#include "scene/changes.hpp"
#include "scene/editing.hpp"
#include "support/random_edits.hpp"
#include "support/scene_builder.hpp"

#include <gmock/gmock.h>

#include <limits>
#include <utility>

namespace luxel::testing {
namespace {

using scene::changes_between;
using scene::edited;
using scene::is_same_world;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using ::testing::UnorderedElementsAreArray;

constexpr CellBox everywhere{glm::ivec3(std::numeric_limits<int>::min()),
                             glm::ivec3(std::numeric_limits<int>::max())};

SharedSnapshot emptied_world() {
    return edited(*WorldBuilder().courtyard().build(), Edit().erase(0, everywhere));
}

/// Two instances of one grid, and then a mesh.
SharedSnapshot twins_and_a_mesh() {
    return SceneBuilder()
        .grid(WorldBuilder().courtyard(), {pose({0, 0, 0}), pose({40, 0, 0})})
        .mesh({cube(1, red)})
        .build();
}

TEST(Edits, MatchAPlainArrayAndKeepTightBounds) {
    for (const glm::ivec3& offset : {glm::ivec3(0), ten_kilometres, glm::ivec3(-(1 << 30) + 40)}) {
        const CellBox box{offset - glm::ivec3(37, 20, 33), offset + glm::ivec3(35, 24, 9)};
        RandomEdits edits(box, white_lamp);
        PlainCells expected(box);
        SharedSnapshot world = emptied_world();
        for (int round = 0; round < 30; ++round) {
            const Edit edit = edits.next(1 + (round * 3 % 17), 48);
            world = edited(*world, edit);
            expected.apply(edit);
            CellBox filled;
            int faults = 0;
            scene::for_each_cell(box, [&](const glm::ivec3& cell) {
                faults += first_grid(*world).at(cell) != expected.at(cell) ? 1 : 0;
                filled.include(expected.at(cell) != 0 ? CellBox{cell, cell + 1} : CellBox{});
            });
            ASSERT_EQ(faults, 0) << "in round " << round;
            ASSERT_EQ(first_grid(*world).bounds(), filled);
        }
    }
}

TEST(Edits, StepsOfATransactionSeeEachOther) {
    const CellBox box{{100, 0, 0}, {110, 3, 3}};
    const auto world = edited(
        *emptied_world(),
        Edit().fill(0, box, red).erase(0, {{104, 0, 0}, {105, 3, 3}}).paint(0, everywhere, blue));
    EXPECT_EQ(first_grid(*world).at({103, 1, 1}), blue);
    EXPECT_EQ(first_grid(*world).at({104, 1, 1}), scene::air);
    EXPECT_EQ(first_grid(*world).bounds(), box);
}

TEST(Edits, PublishANewVersionThatSharesTheRest) {
    const auto first = twins_and_a_mesh();
    const auto second = edited(*first, Edit().set(1, {2, 5, 2}, blue));
    EXPECT_EQ(second->version, first->version + 1);
    EXPECT_EQ(second->grids[1].grid->at({2, 5, 2}), blue);
    EXPECT_NE(first->grids[1].grid->at({2, 5, 2}), blue);
    EXPECT_EQ(second->grids[0].grid, first->grids[0].grid);
    EXPECT_EQ(second->meshes[0].mesh, first->meshes[0].mesh);
    const glm::ivec3 other_chunk(-1, 0, -1);
    ASSERT_NE(first->grids[1].grid->find_chunk(other_chunk), nullptr);
    EXPECT_EQ(second->grids[1].grid->find_chunk(other_chunk),
              first->grids[1].grid->find_chunk(other_chunk));
}

TEST(Edits, CountMaterialsAsTheSceneDoes) {
    const auto world = SceneBuilder().grid(WorldBuilder().diamond(), {pose({0, 0, 0})}, 2).build();
    EXPECT_EQ(first_grid(*edited(*world, Edit().set(0, {0, 0, 0}, blue))).at({0, 0, 0}), blue - 2);
    EXPECT_THAT([&] { return edited(*world, Edit().set(0, {0, 0, 0}, 2)); },
                ThrowsMessage<InputError>(HasSubstr("takes materials 3 to 6, not 2")));
}

TEST(Edits, ABadStepIsNamedAndChangesNothing) {
    const auto world = twins_and_a_mesh();
    const glm::ivec3 cell{1, 30, 1};
    const auto after_a_good_step = [&] { return Edit().set(0, cell, red); };
    glm::dmat4x3 not_finite(1.0);
    not_finite[3].y = std::numeric_limits<double>::quiet_NaN();
    const std::vector<std::pair<Edit, const char*>> cases{
        {after_a_good_step().set(3, cell, red), "stroke 1: there is no instance 3"},
        {after_a_good_step().set(2, cell, red), "instance 2 is a mesh"},
        {after_a_good_step().set(0, cell, 7), "not 7"},
        {after_a_good_step().erase(0, {cell, cell - 1}), "max is below its min"},
        {after_a_good_step().set(0, everywhere.max, red), "from the origin"},
        {after_a_good_step().set(0, {2'000'000, 0, 0}, red), "the limit is 1000000"},
        {after_a_good_step().fill(0, {cell, cell + 9000}, red), "the limit is 65536"},
        {after_a_good_step().place(3, glm::dmat4x3(1.0)), "move 0: there is no instance 3"},
        {after_a_good_step().place(2, glm::dmat4x3(0.0)), "must not flatten"},
        {after_a_good_step().place(0, not_finite), "must be finite"}};
    for (const auto& bad : cases) {
        EXPECT_THAT([&] { return edited(*world, bad.first); },
                    ThrowsMessage<InputError>(HasSubstr(bad.second)));
        EXPECT_EQ(first_grid(*world).at(cell), scene::air);
    }
}

TEST(Changes, OnlyEditsKeepAWorldTheSame) {
    const auto loaded = twins_and_a_mesh();
    const auto child = edited(*loaded, Edit().set(0, {0, 9, 0}, red));
    const auto sibling = edited(*loaded, Edit().set(0, {0, 9, 0}, blue));
    EXPECT_TRUE(is_same_world(*loaded, *edited(*child, {})));
    EXPECT_TRUE(is_same_world(*child, *sibling));
    EXPECT_FALSE(is_same_world(*loaded, *twins_and_a_mesh()));
    EXPECT_FALSE(is_same_world(*loaded, scene::Snapshot(*loaded)));
}

TEST(Changes, NameExactlyTheBricksThatDifferAcrossAnyVersions) {
    const CellBox box{{-40, -8, -24}, {32, 40, 16}};
    RandomEdits edits(box, blue);
    std::vector<SharedSnapshot> versions{emptied_world()};
    while (versions.size() < 12) {
        versions.push_back(edited(*versions.back(), edits.next(6, 30)));
    }
    for (const auto& [from, to] : {std::pair(0, 11), {11, 0}, {3, 4}, {9, 5}}) {
        std::vector<glm::ivec3> cells;
        const scene::VoxelGrid& one = first_grid(*versions[from]);
        const scene::VoxelGrid& other = first_grid(*versions[to]);
        scene::for_each_cell(box, [&](const glm::ivec3& cell) {
            if (one.at(cell) != other.at(cell)) {
                cells.push_back(cell);
            }
        });
        const scene::Changes changes = changes_between(*versions[from], *versions[to]);
        ASSERT_EQ(changes.grids.size(), 1U);
        EXPECT_THAT(changes.grids[0].bricks,
                    UnorderedElementsAreArray(scene::distinct_cubes(cells, scene::brick_shift)));
    }
}

TEST(Changes, LeaveOutWhatWasPutBack) {
    const auto world = twins_and_a_mesh();
    const glm::dmat4x3 elsewhere(pose({1, 2, 3}));
    const auto away =
        edited(*world, Edit().set(1, {2, 7, 2}, red).place(0, elsewhere).place(2, elsewhere));
    EXPECT_THAT(changes_between(*world, *away).moved, ElementsAre(0, 2));
    EXPECT_EQ(changes_between(*world, *away).grids.at(0).instance, 1U);
    EXPECT_EQ(away->transform_of(2), elsewhere);
    const auto back = edited(*away, Edit()
                                        .set(1, {2, 7, 2}, first_grid(*world).at({2, 7, 2}))
                                        .place(0, world->transform_of(0))
                                        .place(2, world->transform_of(2)));
    EXPECT_TRUE(changes_between(*world, *back).empty());
}

} // namespace
} // namespace luxel::testing
