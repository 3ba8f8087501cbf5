#include "io/load.hpp"
#include "scene/census.hpp"
#include "support/files.hpp"
#include "support/vox_writer.hpp"
#include "support/worlds.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

using scene::Snapshot;

/// The material of a cell that is given in the file's space.
int at(const Snapshot& world, const glm::ivec3& cell) {
    return first_grid(world).at({cell.x, cell.z, -cell.y - 1});
}

std::uint64_t voxels_in(const Snapshot& world) {
    return scene::take_census(world).voxels;
}

/// Models 0, 1 and 2 are single voxels of colours 1, 2 and 3.
VoxWriter three_dots(std::int32_t version = 150) {
    VoxWriter file(version);
    for (int color = 1; color <= 3; ++color) {
        file.solid_model({1, 1, 1}, color);
    }
    return file;
}

TEST(VoxGeometry, AFileWithoutAGraphIsCentredAndTurnedYUp) {
    const Snapshot world =
        load_vox(VoxWriter().model({4, 5, 6}, {{3, 0, 5, 7}}).bytes(), {.voxel_size = 0.5});
    EXPECT_EQ(first_grid(world).at({1, 2, 1}), 7);
    EXPECT_EQ(world.bounds().min, glm::dvec3(0.5, 1.0, 0.5));
    EXPECT_EQ(world.bounds().max, glm::dvec3(1.0, 1.5, 1.0));
}

/// Works on cell indices, where the loader works on centres.
void expect_orientation(const glm::ivec3& size, const std::array<int, 3>& columns, int negated) {
    SCOPED_TRACE(
        fmt::format("columns {}{}{}, signs {}", columns[0], columns[1], columns[2], negated));
    const glm::ivec3 shift{29, -3, 6};
    std::vector<glm::ivec4> voxels;
    for (int index = 0; index < size.x * size.y * size.z; ++index) {
        voxels.emplace_back(index % size.x, index / size.x % size.y, index / size.x / size.y,
                            index + 1);
    }
    const int code = columns[0] | (columns[1] << 2) | (negated << 4);
    const Snapshot world =
        load_vox(VoxWriter()
                     .model(size, voxels)
                     .transform(0, 1, {{{"_r", std::to_string(code)}, {"_t", "29 -3 6"}}})
                     .shape(1, 0)
                     .bytes());
    ASSERT_EQ(voxels_in(world), voxels.size());
    for (const glm::ivec4& voxel : voxels) {
        glm::ivec3 cell = shift;
        for (int row = 0; row < 3; ++row) {
            const int from_pivot = voxel[columns[row]] - (size[columns[row]] / 2);
            cell[row] += ((negated >> row) & 1) != 0 ? -from_pivot - 1 : from_pivot;
        }
        ASSERT_EQ(at(world, cell), voxel.w);
    }
}

TEST(VoxGeometry, All48OrientationsOnOddAndEvenSizes) {
    for (const glm::ivec3& size : {glm::ivec3{3, 5, 11}, {10, 4, 6}, {2, 9, 3}}) {
        std::array columns{0, 1, 2};
        do {
            for (int negated = 0; negated < 8; ++negated) {
                expect_orientation(size, columns, negated);
            }
        } while (std::ranges::next_permutation(columns).found);
    }
}

TEST(VoxGeometry, TransformsComposeThroughAncestors) {
    // 105 takes (x, y, z) to (y, -z, -x): the centre (1.5, 2.5, 3.5) goes to (2.5, -3.5, -1.5).
    const Snapshot world = load_vox(three_dots()
                                        .transform(0, 1, {{{"_r", "105"}, {"_t", "10 20 30"}}})
                                        .group(1, {2})
                                        .transform(2, 3, {{{"_t", "1 2 3"}}})
                                        .shape(3, 1)
                                        .bytes());
    EXPECT_EQ(at(world, {12, 16, 28}), 2);
    EXPECT_EQ(voxels_in(world), 1);
}

TEST(VoxGeometry, TheVersionDecidesWhichInstanceWinsAnOverlap) {
    const auto winner = [](std::int32_t version) {
        VoxWriter file = three_dots(version);
        return at(load_vox(file.group(0, {1, 2, 3}).shape(1, 0).shape(2, 1).shape(3, 2).bytes()),
                  {});
    };
    EXPECT_EQ(winner(150), 3);
    EXPECT_EQ(winner(200), 1);
}

TEST(VoxGeometry, AnInstancesEmptyCellsEraseNothing) {
    const Snapshot world = load_vox(
        VoxWriter().solid_model({2, 2, 2}).model({2, 2, 2}, {{0, 0, 0, 0}, {1, 1, 1, 9}}).bytes());
    EXPECT_EQ(voxels_in(world), 8);
    EXPECT_EQ(at(world, {0, 0, 0}), 9);
}

TEST(VoxGeometry, HiddenNodesAndLayersHideWhatIsBelowThem) {
    const VoxDict hidden{{"_hidden", "1"}};
    const VoxDict shown{{"_hidden", "0"}};
    const Snapshot world =
        load_vox(three_dots()
                     .chunk("LAYR", vox_integers({0}) + vox_dict(shown) + vox_integers({-1}))
                     .chunk("LAYR", vox_integers({1}) + vox_dict(hidden) + vox_integers({-1}))
                     .group(0, {1, 2, 3, 4})
                     .transform(1, 9, {{{"_t", "1 0 0"}}}, shown, 0)
                     .transform(2, 5, {{{"_t", "2 0 0"}}}, hidden, 0)
                     .transform(3, 5, {{{"_t", "3 0 0"}}}, shown, 1)
                     .group(4, {5}, hidden)
                     .transform(5, 9, {{}}, shown, 0)
                     .shape(9, 0)
                     .bytes());
    EXPECT_EQ(voxels_in(world), 1);
    EXPECT_EQ(at(world, {1, 0, 0}), 1);
}

TEST(VoxGeometry, KeyframesHoldModelAndRotationAndInterpolateTranslation) {
    VoxWriter file = three_dots(200);
    file.transform(0, 1, {{{"_f", "20"}, {"_t", "100 0 0"}, {"_r", "20"}}, {{"_f", "10"}}})
        .chunk("nSHP", vox_integers({1}) + vox_dict({}) + vox_integers({2, 0}) +
                           vox_dict({{"_f", "0"}}) + vox_integers({2}) + vox_dict({{"_f", "15"}}));
    EXPECT_EQ(at(load_vox(file.bytes()), {0, 0, 0}), 1);
    EXPECT_EQ(at(load_vox(file.bytes(), {.frame = 14}), {40, 0, 0}), 1);
    EXPECT_EQ(at(load_vox(file.bytes(), {.frame = 15}), {50, 0, 0}), 3);
    EXPECT_EQ(at(load_vox(file.bytes(), {.frame = 99}), {99, 0, 0}), 3); // 20 mirrors x.

    file.chunk("META", vox_dict({{"_anim_range", "12 30"}}));
    EXPECT_EQ(at(load_vox(file.bytes()), {20, 0, 0}), 1);
    EXPECT_EQ(at(load_vox(file.bytes(), {.frame = 0}), {0, 0, 0}), 1);
}

TEST(VoxGeometry, PackedModelsAreFrames) {
    const std::string bytes = three_dots().chunk("PACK", vox_integers({3})).bytes();
    EXPECT_EQ(at(load_vox(bytes), {}), 1);
    EXPECT_EQ(at(load_vox(bytes, {.frame = 1}), {}), 2);
    EXPECT_EQ(at(load_vox(bytes, {.frame = 4'000'000'000}), {}), 3);
}

TEST(VoxGeometry, UnknownChunksAreSkippedWithTheirChildren) {
    const Snapshot world = load_vox(VoxWriter()
                                        .chunk("WHAT", "odd", "XYZI and more")
                                        .chunk("IMAP", std::string(256, '\x05'))
                                        .solid_model({2, 2, 2}, 4)
                                        .bytes());
    EXPECT_EQ(voxels_in(world), 8);
    EXPECT_EQ(at(world, {}), 4);
}

TEST(VoxGeometry, AFileWithoutVoxelsIsAnEmptyWorld) {
    EXPECT_TRUE(load_vox(VoxWriter().bytes()).bounds().empty());
    EXPECT_TRUE(load_vox(VoxWriter().model({8, 8, 8}, {}).bytes()).bounds().empty());
}

TEST(VoxGeometry, DistantInstancesAreKept) {
    const std::vector<glm::ivec3> places{{100'000, -100'000, 100'000}, {-400'000, 7, 0}};
    const Snapshot world = load_vox(three_dots().instances(1, places).bytes());
    EXPECT_EQ(at(world, places[0]), 2);
    EXPECT_EQ(at(world, places[1]), 2);
}

TEST(VoxGeometry, ADeepGraphNeedsNoDeepStack) {
    constexpr int depth = 200'000;
    VoxWriter file = three_dots();
    for (int id = 0; id < depth; ++id) {
        file.transform(id, id + 1, {{{"_t", "1 0 0"}}});
    }
    EXPECT_EQ(at(load_vox(file.shape(depth, 0).bytes()), {depth, 0, 0}), 1);
}

TEST(VoxGeometry, FilesMergeWithTheirOwnMaterialsAndTheLaterWins) {
    const ScratchFolder folder;
    const std::array files{
        folder.write("a.vox", VoxWriter().solid_model({2, 1, 1}).palette({{255, 0, 0}}).bytes()),
        folder.write("B.VOX", VoxWriter().solid_model({1, 1, 1}).palette({{0, 255, 0}}).bytes())};
    const Snapshot world = io::load_scene(files, {});
    EXPECT_EQ(at(world, {-1, 0, 0}), 1);
    EXPECT_EQ(at(world, {0, 0, 0}), 256);
    EXPECT_GT(world.materials.at(1).base_color.r, 0.99F);
    EXPECT_GT(world.materials.at(256).base_color.g, 0.99F);
}

} // namespace
} // namespace luxel::testing
