#include "io/load.hpp"
#include "io/minecraft/block_table.hpp"
#include "io/minecraft/legacy_blocks.hpp"
#include "io/minecraft/nbt.hpp"
#include "scene/census.hpp"
#include "support/files.hpp"
#include "support/nbt_writer.hpp"
#include "support/warnings.hpp"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <random>

namespace luxel::testing {
namespace {

using io::minecraft::BlockTable;
using scene::Snapshot;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Names = std::vector<std::string>;

/// The names of the materials in a box, in the order in which schematics store blocks.
Names names_in(const Snapshot& world, const CellBox& box) {
    Names names;
    scene::for_each_cell(
        {{box.min.x, box.min.z, box.min.y}, {box.max.x, box.max.z, box.max.y}},
        [&](const glm::ivec3& xzy) {
            names.push_back(
                world.materials[world.grids.at(0).grid->at({xzy.x, xzy.z, xzy.y})].name);
        });
    return names;
}

class Minecraft : public ::testing::Test {
protected:
    Snapshot load(const std::string& bytes, const LoadOptions& options = {}) const {
        return io::load_scene(std::array{folder.write("build.schem", bytes)}, options);
    }
    void expect_refusal(const std::string& bytes, const std::string& cause) const {
        EXPECT_THAT([&] { return load(bytes); }, ThrowsMessage<InputError>(HasSubstr(cause)));
    }

    ScratchFolder folder;
    Warnings warnings;
};

TEST_F(Minecraft, SpongeFilesRunAlongXThenZThenY) {
    const std::map<int, std::string> palette{{0, "minecraft:air"},
                                             {1, "minecraft:stone"},
                                             {130, "minecraft:oak_stairs[facing=north]"},
                                             {20000, "minecraft:oak_stairs[facing=east]"}};
    for (const int version : {1, 2, 3}) {
        const std::string file =
            nbt::sponge(version, {3, 2, 2}, palette, {1, 0, 0, 0, 130, 0, 0, 0, 20000, 0, 0, 1});
        for (const std::string& bytes :
             {file, nbt::gzip(file), nbt::gzip(file.substr(0, 9)) + nbt::gzip(file.substr(9))}) {
            const Snapshot world = load(bytes);
            EXPECT_THAT(names_in(world, {.max = {3, 2, 2}}),
                        ElementsAre("stone", "", "", "", "oak_stairs", "", "", "", "oak_stairs", "",
                                    "", "stone"));
            EXPECT_EQ(world.materials.size(), 3U);
        }
    }
    const Snapshot wide = load(nbt::sponge(2, {40000, 1, 1}, palette, std::vector(40000, 1)));
    EXPECT_EQ(wide.grids[0].grid->bounds().max.x, 40000);
}

TEST_F(Minecraft, LitematicIndicesCrossWordsAndNegativeSizesReachDown) {
    std::mt19937 random(3);
    for (const int kinds : {2, 5, 32, 33, 700}) {
        Names palette;
        for (int kind = 0; kind < kinds; ++kind) {
            palette.push_back("mod:" + std::to_string(kind));
        }
        std::vector<int> indices(std::size_t{5} * 3 * 7);
        Names expected;
        for (int& index : indices) {
            index = static_cast<int>(random() % kinds);
            expected.push_back(palette[index]);
        }
        const Snapshot world = load(nbt::litematic(
            nbt::region("a", {10, 0, -2}, {-5, 3, -7}, palette, indices) +
            nbt::region("b", {10, 2, -2}, {2, -1, 1}, {"minecraft:air", "stone"}, {0, 1})));
        EXPECT_EQ(names_in(world, {{6, 0, -8}, {11, 3, -1}}), expected) << kinds;
        EXPECT_THAT(names_in(world, {{11, 2, -2}, {12, 3, -1}}), ElementsAre("stone"));
    }
}

TEST_F(Minecraft, RandomBlocksAcrossManyChunksKeepTheirPlaces) {
    const glm::ivec3 size{37, 35, 70};
    const Names palette{"stone", "dirt", "sand", "gravel", "clay"};
    const std::array sparse_numbers{0, 127, 128, 300, 20000};
    std::map<int, std::string> sparse_palette;
    std::vector<int> indices;
    std::vector<int> sparse_indices;
    Names wanted;
    std::mt19937 random(1);
    for (int block = 0; block < size.x * size.y * size.z; ++block) {
        const int kind = indices.emplace_back(static_cast<int>(random() % palette.size()));
        sparse_palette[sparse_indices.emplace_back(sparse_numbers.at(kind))] = palette[kind];
        wanted.push_back(palette[kind]);
    }
    EXPECT_TRUE(names_in(load(nbt::sponge(2, size, sparse_palette, sparse_indices)),
                         {.max = size}) == wanted);
    const glm::ivec3 low{-5, -40, 9};
    EXPECT_TRUE(names_in(load(nbt::litematic(nbt::region("a", low, size, palette, indices))),
                         {low, low + size}) == wanted);
}

TEST_F(Minecraft, LegacyFilesUseDataValuesAndAddedBits) {
    using namespace std::string_literals;
    const std::string blocks =
        nbt::sides({5, 1, 1}) + nbt::bytes("Blocks", "\x23\x11\x01\x01\xFB") +
        nbt::bytes("Data", "\x0E\x06\x00\x00\x0B"s) + nbt::bytes("AddBlocks", "\x00\x20"s);
    const auto names_with = [&](const std::string& more) {
        return names_in(load(nbt::compound("Schematic", blocks + more)), {.max = {5, 1, 1}});
    };
    EXPECT_THAT(names_with(""),
                ElementsAre("red_wool", "birch_log", "legacy:513", "stone", "blue_concrete"));
    EXPECT_THAT(names_with(nbt::integer("WEOffsetX", 0)),
                ElementsAre("red_wool", "birch_log", "stone", "legacy:513", "blue_concrete"));
    EXPECT_EQ(names_with(nbt::compound("SchematicaMapping", nbt::integer("mod:ore", 513)))[2],
              "mod:ore");
}

TEST_F(Minecraft, EarlySchematicaFilesAddAByteToEachId) {
    const std::string blocks = nbt::sides({2, 1, 1}) + nbt::bytes("Blocks", "\x01\x01") +
                               nbt::bytes("Data", std::string(2, '\0')) + nbt::bytes("Add", {0, 2});
    EXPECT_THAT(names_in(load(nbt::compound("Schematic", blocks)), {.max = {2, 1, 1}}),
                ElementsAre("stone", "legacy:513"));
}

TEST_F(Minecraft, EveryLegacyBlockIsInTheTable) {
    const BlockTable table({});
    for (int id = 0; id <= 252; ++id) {
        for (int data = 0; data < 16; ++data) {
            const std::string state = io::minecraft::legacy_block_state(id, data);
            EXPECT_TRUE(table.find(state).is_known) << state;
        }
    }
}

TEST_F(Minecraft, BlocksTakeAfterTheirFamilies) {
    const BlockTable table({});
    const auto look = [&](std::string_view state) {
        scene::Material material = table.find(state).material.value();
        material.name.clear();
        return material;
    };
    for (const auto& [block, relative] : std::map<std::string_view, std::string_view>{
             {"minecraft:cherry_wall_hanging_sign[facing=east]", "cherry_planks"},
             {"bamboo_stairs", "bamboo_planks"},
             {"polished_blackstone_brick_wall", "blackstone_bricks"},
             {"deepslate_tile_slab[type=top]", "deepslate_tiles"},
             {"waxed_exposed_cut_copper_stairs", "exposed_copper"},
             {"lime_stained_glass_pane", "lime_stained_glass"},
             {"dead_horn_coral_wall_fan", "dead_coral"},
             {"soul_wall_torch", "soul_torch"},
             {"iron_trapdoor", "iron_block"}}) {
        EXPECT_EQ(look(block), look(relative)) << block;
        EXPECT_TRUE(table.find(block).is_known) << block;
    }
    EXPECT_EQ(look("glass_pane").transmission, 1.0F);
    EXPECT_GT(look("water[level=3]").absorption.r, look("water").absorption.b);
    EXPECT_EQ(look("gold_block").metallic, 1.0F);
    EXPECT_GT(look("redstone_lamp[lit=true]").emission.r, 1.0F);
    EXPECT_EQ(look("redstone_lamp[lit=false]").emission.r, 0.0F);
    EXPECT_FALSE(table.find("minecraft:light[level=15]").material);
}

TEST_F(Minecraft, OneWarningListsTheUnknownBlocksInUse) {
    const Snapshot world = load(nbt::sponge(
        2, {3, 1, 1}, {{0, "mod:b[x=1]"}, {1, "mod:b[x=2]"}, {2, "a\n"}, {3, "mod:unused"}},
        {0, 1, 2}));
    EXPECT_THAT(warnings.texts, ElementsAre(::testing::EndsWith(R"(shown grey: "a\n", "mod:b")")));
    EXPECT_EQ(world.materials[1].base_color, glm::vec3(world.materials[2].base_color.r));
}

TEST_F(Minecraft, AUsersTableChangesBlocksAndTheirFamilies) {
    const auto table = folder.write("blocks.json", R"({
        "minecraft:oak_planks": "#FF0000", "oak_slab": {"metallic": 1}, "torch": "empty",
        "mod:lamp[on=true]": {"emission": 2}, "glass": {"roughness": 0.5}, "barrier": {}})");
    folder.write("a.schem", nbt::sponge(3, {6, 1, 1},
                                        {{0, "barrier"},
                                         {1, "glass"},
                                         {2, "mod:lamp[a=b,on=true]"},
                                         {3, "oak_slab"},
                                         {4, "oak_stairs"},
                                         {5, "wall_torch"}},
                                        {0, 1, 2, 3, 4, 5}));
    const auto scene_file =
        folder.write("scene.json",
                     R"({"version": 1, "assets": [{"file": "a.schem", "blocks": "blocks.json"}]})");
    const Snapshot world = io::load_scene(std::array{scene_file}, {});
    EXPECT_THAT(names_in(world, {.max = {6, 1, 1}}),
                ElementsAre("barrier", "glass", "mod:lamp[on=true]", "oak_slab", "oak_stairs", ""));
    const std::vector<scene::Material>& materials = world.materials;
    EXPECT_EQ(materials[2].transmission + materials[2].roughness, 1.5F);
    EXPECT_EQ(materials[3].emission, glm::vec3(2.0F));
    EXPECT_EQ(materials[4].metallic - materials[5].metallic, 1.0F);
    EXPECT_LT(glm::distance(materials[4].base_color + materials[5].base_color, {2, 0, 0}), 1e-6F);
    EXPECT_TRUE(warnings.texts.empty());
    const std::array build{scene_file.parent_path() / "a.schem"};
    EXPECT_EQ(io::load_scene(build, {.block_table = table}).materials, materials);

    folder.write("blocks.json", R"({"stone": "#12345G"})");
    EXPECT_THAT([&] { return io::load_scene(build, {.block_table = table}); },
                ThrowsMessage<InputError>(HasSubstr("blocks.json: stone: expected a colour")));
}

TEST_F(Minecraft, BadFilesAreRefusedWithTheCause) {
    const std::map<int, std::string> stone{{0, "stone"}};
    const std::string good = nbt::sponge(2, {2, 1, 1}, stone, {0, 0});
    expect_refusal("", "does not begin with an NBT compound");
    expect_refusal(nbt::compound("", ""), "not those of a Sponge");
    expect_refusal(nbt::gzip(good).substr(0, 40), "damaged or truncated");
    expect_refusal(nbt::sponge(4, {2, 1, 1}, stone, {0, 0}), "Sponge version 4");
    expect_refusal(nbt::sponge(2, {2, 1, 1}, stone, {0, 1}), "index 1, which its palette lacks");
    expect_refusal(nbt::sponge(2, {1, 1, 1}, stone, {70000}), "above the limit");
    expect_refusal(nbt::sponge(2, {60000, 60000, 60000}, stone, {0}), "1 blocks where its size");
    expect_refusal(nbt::litematic(nbt::region("r", {}, {99, 1, 1}, {"stone"}, {0})), "64 bits");
    expect_refusal(nbt::litematic(nbt::region("r", {}, {999, 999, 999}, {"stone"}, {0})),
                   R"(the region "r": it has 997002999 blocks; the limit)");
    expect_refusal(nbt::litematic(nbt::region("r", {}, {1, 1, 1}, {"stone"}, {0}) +
                                  nbt::region("s", {0, 0, 2'000'000}, {1, 1, 1}, {"stone"}, {0})),
                   "1000000");

    std::string deep;
    for (int depth = 0; depth <= io::nbt::max_depth + 1; ++depth) {
        deep = nbt::compound("", deep);
    }
    expect_refusal(deep, "nest deeper");
    const std::size_t many = io::nbt::max_tags + 1;
    expect_refusal(nbt::compound("", nbt::list("x", many, std::string(many, '\0'))),
                   "limit of 16000000 tags");

    const std::string mebibyte = nbt::gzip(std::string(std::size_t{1} << 20U, '\0'));
    std::string bomb;
    for (std::size_t size = 0; size <= io::nbt::max_inflated_bytes >> 20U; ++size) {
        bomb += mebibyte;
    }
    expect_refusal(bomb, "inflates to more than");
}

TEST_F(Minecraft, DamagedFilesLoadOrAreRefused) {
    std::mt19937 random(5);
    for (const std::string& good :
         {nbt::sponge(3, {2, 2, 1}, {{0, "air"}, {200, "stone[a=b]"}}, {0, 200, 200, 0}),
          nbt::litematic(nbt::region("r", {}, {3, -4, 3}, {"air", "glass"}, std::vector(36, 1)))}) {
        for (std::size_t place = 0; place < good.size(); ++place) {
            EXPECT_THROW(load(good.substr(0, place)), InputError);
            std::string damaged = good;
            damaged[place] = static_cast<char>(random());
            try {
                load(damaged);
            } catch (const InputError& error) {
                EXPECT_THAT(error.what(), HasSubstr("build.schem: "));
            }
        }
    }
}

// The litematics state their own counts. The others were counted by a separate script.
TEST_F(Minecraft, RealFilesHaveTheirCountsAndNoUnknownBlock) {
    if (!corpus_folder()) {
        GTEST_SKIP() << "LUXEL_CORPUS is not set";
    }
    for (const auto& [name, count] :
         std::map<std::string, std::uint64_t>{{"round-trip.litematic", 19},
                                              {"test.litematic", 11722},
                                              {"smallhouse1.schem", 3201},
                                              {"scorched-3x7-frame-000.schem", 97961},
                                              {"viking-house1.schematic", 2492}}) {
        const std::array file{corpus_folder().value() / "minecraft" / name};
        EXPECT_EQ(scene::take_census(io::load_scene(file, {})).voxels, count) << name;
    }
    EXPECT_THAT(warnings.texts, ElementsAre());
}

} // namespace
} // namespace luxel::testing
