#include "io/load.hpp"
#include "scene/census.hpp"
#include "support/files.hpp"
#include "support/worlds.hpp"

#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

struct Figures {
    std::uint64_t voxels;
    /// In the file's space.
    glm::ivec3 extent;
};

class VoxCorpus : public ::testing::Test {
protected:
    void SetUp() override {
        if (!corpus_folder()) {
            GTEST_SKIP() << "LUXEL_CORPUS is not set";
        }
    }

    static std::filesystem::path folder() { return corpus_folder().value() / "vox"; }

    static Figures measure(const std::filesystem::path& name) {
        const scene::Snapshot world = io::load_scene(std::array{folder() / name}, {});
        const glm::ivec3 size = first_grid(world).bounds().size();
        return {.voxels = scene::take_census(world).voxels, .extent = {size.x, size.z, size.y}};
    }
};

TEST_F(VoxCorpus, EveryFileLoads) {
    int loaded = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder())) {
        if (entry.path().extension() == ".vox") {
            EXPECT_NO_THROW(measure(entry.path().lexically_relative(folder()))) << entry.path();
            ++loaded;
        }
    }
    EXPECT_GE(loaded, 24);
}

// The expected figures are those of the corpus's own list of sources.
TEST_F(VoxCorpus, CountsAndExtentsMatch) {
    const std::map<std::string, Figures> expected{
        {"assembled/city.vox", {8'758'254, {1008, 1008, 87}}},
        {"blender_magicavoxel/signpost.vox", {1424, {32, 6, 43}}},
        {"dot_vox/axes.vox", {12'452, {260, 265, 199}}},
        {"dot_vox/metal-material.vox", {20, {3, 3, 3}}},
        {"dot_vox/placeholder.vox", {4, {2, 2, 2}}},
        {"dot_vox/single-voxel-with-material.vox", {1, {1, 1, 1}}},
        {"iolite/lamp.vox", {76, {6, 6, 4}}},
        {"iolite/mage.vox", {1243, {10, 12, 36}}},
        {"iolite/minecraft_chunk.vox", {93'412, {64, 64, 56}}},
        {"iolite/spectrum.vox", {0, {0, 0, 0}}},
        {"misc/pieta.vox", {696'230, {500, 329, 477}}},
        {"mmmm/chr_mayor.vox", {340, {8, 6, 13}}},
        {"mmmm/scene_house6.vox", {207'466, {126, 124, 64}}},
        {"mmmm/scene_parade.vox", {90'827, {124, 124, 86}}},
        {"mmmm/scene_park3.vox", {57'539, {126, 126, 17}}},
        {"mmmm/veh_ambulance.vox", {5807, {17, 34, 17}}},
        {"ogt/test_meta_chunk.vox", {64'000, {40, 40, 40}}},
        {"ogt/test_multiple_model_scene.vox", {12'926, {106, 106, 16}}},
        {"vengi/animation.0.99.7.1.vox", {9911, {40, 40, 24}}},
        {"vengi/rgb.vox", {99, {32, 32, 32}}},
        {"vengi/robo.vox", {1291, {22, 21, 30}}}};
    for (const auto& [name, figures] : expected) {
        const Figures measured = measure(name);
        EXPECT_EQ(measured.voxels, figures.voxels) << name;
        EXPECT_EQ(measured.extent, figures.extent) << name;
    }
}

// The list counts hidden and overlapping voxels, which these files have.
TEST_F(VoxCorpus, HiddenAndOverlappingVoxelsAreNotCounted) {
    const Figures stacked = measure("vengi/8ontop.vox");
    EXPECT_LT(stacked.voxels, 12'096);
    EXPECT_EQ(stacked.extent, glm::ivec3(452, 491, 80));
    EXPECT_LT(measure("bevy_vox_scene/study.vox").voxels, 784'192);
    EXPECT_LT(measure("bevy_vox_scene/test.vox").voxels, 17'916);
}

TEST_F(VoxCorpus, TheCitysLamps) {
    const scene::Snapshot city = io::load_scene(std::array{folder() / "assembled/city.vox"}, {});
    EXPECT_EQ(scene::take_census(city).emissive_voxels, 63'459);
}

} // namespace
} // namespace luxel::testing
