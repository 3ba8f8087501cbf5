#include "io/minecraft/legacy_blocks.hpp"

#include "io/minecraft/words.hpp"

#include <fmt/core.h>

namespace luxel::io::minecraft {
namespace {

/// By id. The data value chooses a dye in place of the star.
constexpr std::array<std::string_view, 256> names{
    // From 0:
    "air",
    "stone",
    "grass_block",
    "dirt",
    "cobblestone",
    "oak_planks",
    "oak_sapling",
    "bedrock",
    "water",
    "water",
    "lava",
    "lava",
    "sand",
    "gravel",
    "gold_ore",
    "iron_ore",
    // From 16:
    "coal_ore",
    "oak_log",
    "oak_leaves",
    "sponge",
    "glass",
    "lapis_ore",
    "lapis_block",
    "dispenser",
    "sandstone",
    "note_block",
    "red_bed",
    "powered_rail",
    "detector_rail",
    "sticky_piston",
    "cobweb",
    "dead_bush",
    // From 32:
    "dead_bush",
    "piston",
    "piston_head",
    "*_wool",
    "moving_piston",
    "dandelion",
    "poppy",
    "brown_mushroom",
    "red_mushroom",
    "gold_block",
    "iron_block",
    "smooth_stone_slab",
    "smooth_stone_slab",
    "bricks",
    "tnt",
    "bookshelf",
    // From 48:
    "mossy_cobblestone",
    "obsidian",
    "torch",
    "fire",
    "spawner",
    "oak_stairs",
    "chest",
    "redstone_wire",
    "diamond_ore",
    "diamond_block",
    "crafting_table",
    "wheat",
    "farmland",
    "furnace",
    "furnace[lit=true]",
    "oak_sign",
    // From 64:
    "oak_door",
    "ladder",
    "rail",
    "cobblestone_stairs",
    "oak_wall_sign",
    "lever",
    "stone_pressure_plate",
    "iron_door",
    "oak_pressure_plate",
    "redstone_ore",
    "redstone_ore",
    "redstone_torch[lit=false]",
    "redstone_torch",
    "stone_button",
    "snow",
    "ice",
    // From 80:
    "snow_block",
    "cactus",
    "clay",
    "sugar_cane",
    "jukebox",
    "oak_fence",
    "carved_pumpkin",
    "netherrack",
    "soul_sand",
    "glowstone",
    "nether_portal",
    "jack_o_lantern",
    "cake",
    "repeater",
    "repeater",
    "*_stained_glass",
    // From 96:
    "oak_trapdoor",
    "infested_stone",
    "stone_bricks",
    "brown_mushroom_block",
    "red_mushroom_block",
    "iron_bars",
    "glass_pane",
    "melon",
    "pumpkin_stem",
    "melon_stem",
    "vine",
    "oak_fence_gate",
    "brick_stairs",
    "stone_brick_stairs",
    "mycelium",
    "lily_pad",
    // From 112:
    "nether_bricks",
    "nether_brick_fence",
    "nether_brick_stairs",
    "nether_wart",
    "enchanting_table",
    "brewing_stand",
    "cauldron",
    "end_portal",
    "end_portal_frame",
    "end_stone",
    "dragon_egg",
    "redstone_lamp",
    "redstone_lamp[lit=true]",
    "oak_slab",
    "oak_slab",
    "cocoa",
    // From 128:
    "sandstone_stairs",
    "emerald_ore",
    "ender_chest",
    "tripwire_hook",
    "tripwire",
    "emerald_block",
    "spruce_stairs",
    "birch_stairs",
    "jungle_stairs",
    "command_block",
    "beacon",
    "cobblestone_wall",
    "flower_pot",
    "carrots",
    "potatoes",
    "oak_button",
    // From 144:
    "skeleton_skull",
    "anvil",
    "trapped_chest",
    "light_weighted_pressure_plate",
    "heavy_weighted_pressure_plate",
    "comparator",
    "comparator",
    "daylight_detector",
    "redstone_block",
    "nether_quartz_ore",
    "hopper",
    "quartz_block",
    "quartz_stairs",
    "activator_rail",
    "dropper",
    "*_terracotta",
    // From 160:
    "*_stained_glass_pane",
    "acacia_leaves",
    "acacia_log",
    "acacia_stairs",
    "dark_oak_stairs",
    "slime_block",
    "barrier",
    "iron_trapdoor",
    "prismarine",
    "sea_lantern",
    "hay_block",
    "*_carpet",
    "terracotta",
    "coal_block",
    "packed_ice",
    "sunflower",
    // From 176:
    "white_banner",
    "white_wall_banner",
    "daylight_detector",
    "red_sandstone",
    "red_sandstone_stairs",
    "red_sandstone_slab",
    "red_sandstone_slab",
    "spruce_fence_gate",
    "birch_fence_gate",
    "jungle_fence_gate",
    "dark_oak_fence_gate",
    "acacia_fence_gate",
    "spruce_fence",
    "birch_fence",
    "jungle_fence",
    "dark_oak_fence",
    // From 192:
    "acacia_fence",
    "spruce_door",
    "birch_door",
    "jungle_door",
    "acacia_door",
    "dark_oak_door",
    "end_rod",
    "chorus_plant",
    "chorus_flower",
    "purpur_block",
    "purpur_pillar",
    "purpur_stairs",
    "purpur_slab",
    "purpur_slab",
    "end_stone_bricks",
    "beetroots",
    // From 208:
    "dirt_path",
    "end_gateway",
    "repeating_command_block",
    "chain_command_block",
    "frosted_ice",
    "magma_block",
    "nether_wart_block",
    "red_nether_bricks",
    "bone_block",
    "structure_void",
    "observer",
    "white_shulker_box",
    "orange_shulker_box",
    "magenta_shulker_box",
    "light_blue_shulker_box",
    "yellow_shulker_box",
    // From 224:
    "lime_shulker_box",
    "pink_shulker_box",
    "gray_shulker_box",
    "light_gray_shulker_box",
    "cyan_shulker_box",
    "purple_shulker_box",
    "blue_shulker_box",
    "brown_shulker_box",
    "green_shulker_box",
    "red_shulker_box",
    "black_shulker_box",
    "white_glazed_terracotta",
    "orange_glazed_terracotta",
    "magenta_glazed_terracotta",
    "light_blue_glazed_terracotta",
    "yellow_glazed_terracotta",
    // From 240:
    "lime_glazed_terracotta",
    "pink_glazed_terracotta",
    "gray_glazed_terracotta",
    "light_gray_glazed_terracotta",
    "cyan_glazed_terracotta",
    "purple_glazed_terracotta",
    "blue_glazed_terracotta",
    "brown_glazed_terracotta",
    "green_glazed_terracotta",
    "red_glazed_terracotta",
    "black_glazed_terracotta",
    "*_concrete",
    "*_concrete_powder",
    "",
    "",
    "structure_block",
};

/// A block whose data value, under a mask, chooses among names.
struct Variants {
    int id;
    int mask;
    std::string_view names;
};

constexpr auto variants = std::to_array<Variants>({
    {1, 7, "stone granite polished_granite diorite polished_diorite andesite polished_andesite"},
    {3, 3, "dirt coarse_dirt podzol"},
    {5, 7, "oak_planks spruce_planks birch_planks jungle_planks acacia_planks dark_oak_planks"},
    {6, 7,
     "oak_sapling spruce_sapling birch_sapling jungle_sapling acacia_sapling dark_oak_sapling"},
    {12, 1, "sand red_sand"},
    {17, 3, "oak_log spruce_log birch_log jungle_log"},
    {18, 3, "oak_leaves spruce_leaves birch_leaves jungle_leaves"},
    {19, 1, "sponge wet_sponge"},
    {24, 3, "sandstone chiseled_sandstone cut_sandstone"},
    {31, 3, "dead_bush short_grass fern"},
    {38, 15,
     "poppy blue_orchid allium azure_bluet red_tulip orange_tulip white_tulip pink_tulip "
     "oxeye_daisy"},
    {43, 15,
     "smooth_stone_slab sandstone_slab petrified_oak_slab cobblestone_slab brick_slab "
     "stone_brick_slab nether_brick_slab quartz_slab smooth_stone smooth_sandstone "
     "petrified_oak_slab cobblestone_slab brick_slab stone_brick_slab nether_brick_slab "
     "smooth_quartz"},
    {44, 7,
     "smooth_stone_slab sandstone_slab petrified_oak_slab cobblestone_slab brick_slab "
     "stone_brick_slab nether_brick_slab quartz_slab"},
    {97, 7,
     "infested_stone infested_cobblestone infested_stone_bricks infested_mossy_stone_bricks "
     "infested_cracked_stone_bricks infested_chiseled_stone_bricks"},
    {98, 3, "stone_bricks mossy_stone_bricks cracked_stone_bricks chiseled_stone_bricks"},
    {125, 7, "oak_slab spruce_slab birch_slab jungle_slab acacia_slab dark_oak_slab"},
    {126, 7, "oak_slab spruce_slab birch_slab jungle_slab acacia_slab dark_oak_slab"},
    {139, 1, "cobblestone_wall mossy_cobblestone_wall"},
    {155, 7, "quartz_block chiseled_quartz_block quartz_pillar quartz_pillar quartz_pillar"},
    {161, 1, "acacia_leaves dark_oak_leaves"},
    {162, 1, "acacia_log dark_oak_log"},
    {168, 3, "prismarine prismarine_bricks dark_prismarine"},
    {175, 7, "sunflower lilac tall_grass large_fern rose_bush peony"},
    {179, 3, "red_sandstone chiseled_red_sandstone cut_red_sandstone"},
});

constexpr int tall_plant = 175;
constexpr int upper_half = 8;
constexpr int red_mushroom_block = 100;
constexpr int brown_mushroom_block = 99;

} // namespace

std::string legacy_block_state(int id, int data) {
    if (id >= std::ssize(names) || names[id].empty()) {
        return fmt::format("legacy:{}", id);
    }
    if (names[id].starts_with('*')) {
        return fmt::format("{}{}", dyes.at(data), names[id].substr(1));
    }
    if (id == tall_plant && data >= upper_half) {
        return "tall_grass"; // Only the lower half says which plant it is.
    }
    if ((id == red_mushroom_block || id == brown_mushroom_block) && (data == 10 || data == 15)) {
        return "mushroom_stem";
    }
    if (const auto* found = std::ranges::find(variants, id, &Variants::id);
        found != variants.end()) {
        const std::vector<std::string_view> choices = split(found->names, ' ');
        if (const int choice = data & found->mask; choice < std::ssize(choices)) {
            return std::string(choices[choice]);
        }
    }
    return std::string(names[id]);
}

} // namespace luxel::io::minecraft
