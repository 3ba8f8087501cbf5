#include "io/minecraft/block_looks.hpp"

#include "core/color.hpp"
#include "io/minecraft/words.hpp"

#include <fmt/core.h>

#include <charconv>

// The colours are Luxel's own, chosen to suggest each block. None is taken from the game's files.
namespace luxel::io::minecraft {
namespace {

using Looks = std::map<std::string, Look, std::less<>>;

/// In `blocks`, a word such as "#7F7F7F" gives the colour of the names that follow it.
struct Group {
    Finish finish;
    float amount;
    std::string_view blocks;
};

constexpr auto groups = std::to_array<Group>({
    {Finish::empty, 0.0F, "air cave_air void_air barrier light structure_void moving_piston"},

    // Rock and soil.
    {Finish::matte, 0.0F,
     "#808080 stone stone_bricks #787876 cobblestone #A0A0A0 smooth_stone #88888A andesite "
     "#6F7A62 mossy_cobblestone mossy_stone_bricks #98684F granite #BEBEBC diorite "
     "#505054 deepslate cobbled_deepslate reinforced_deepslate #46464A deepslate_bricks "
     "#38383A deepslate_tiles #6C6E66 tuff tuff_bricks #E0E0DA calcite #545454 bedrock "
     "#876A5A dripstone_block pointed_dripstone #847E7C gravel suspicious_gravel #A0A6B2 clay "
     "#DCCEA0 sand suspicious_sand #D8CA9A sandstone #BE6824 red_sand #B66222 red_sandstone "
     "#866044 dirt rooted_dirt #78563C coarse_dirt #644428 farmland #5C4220 podzol "
     "#96784A dirt_path grass_path #6A9A44 grass_block #706068 mycelium #3E3A3C mud "
     "#8C6A50 packed_mud mud_bricks #96584A bricks #985E44 terracotta decorated_pot flower_pot "
     "#F4F8FA snow snow_block powder_snow #E2DCC8 bone_block #5A7030 moss_block moss_carpet "
     "#707868 pale_moss_block pale_moss_carpet pale_hanging_moss #D06820 resin_block "
     "resin_bricks resin_clump #C8C04C sponge #A8A844 wet_sponge #E8ECEC cobweb tripwire"},
    // Ores.
    {Finish::matte, 0.0F,
     "#646464 coal_ore #8E8278 iron_ore #808470 copper_ore #968C68 gold_ore #906C6C redstone_ore "
     "#6C8C74 emerald_ore #68748E lapis_ore #7A9294 diamond_ore #78463E nether_quartz_ore "
     "#7C4030 nether_gold_ore #604238 ancient_debris #A8886C raw_iron_block "
     "#9C6A50 raw_copper_block #DAA832 raw_gold_block #1A1A1C coal_block #B01C0C redstone_block"},
    // The Nether, the End and the deep.
    {Finish::matte, 0.0F,
     "#682A2A netherrack #321A1E nether_bricks #4C1014 red_nether_bricks #523E32 soul_sand "
     "soul_soil #4C4C50 basalt #2C2830 blackstone blackstone_bricks #3C302A gilded_blackstone "
     "#780C0C nether_wart_block nether_wart #187878 warped_wart_block #862222 crimson_nylium "
     "crimson_roots crimson_fungus weeping_vines #2C7466 warped_nylium warped_roots "
     "warped_fungus twisting_vines nether_sprouts #DCDEA0 end_stone end_stone_bricks "
     "#A87CA8 purpur_block purpur_pillar #603C60 chorus_plant #987898 chorus_flower "
     "#5C7864 end_portal_frame #100C14 end_portal end_gateway dragon_egg #102830 sculk "
     "sculk_vein sculk_catalyst sculk_sensor calibrated_sculk_sensor sculk_shrieker "
     "#62A094 prismarine prismarine_bricks #345C4C dark_prismarine #4C4848 dried_ghast"},
    // Plants.
    {Finish::matte, 0.0F,
     "#5C9038 grass short_grass tall_grass fern large_fern bush pumpkin_stem melon_stem "
     "attached_pumpkin_stem attached_melon_stem carrots potatoes beetroots small_dripleaf "
     "big_dripleaf big_dripleaf_stem pitcher_crop torchflower_crop #3C6C24 vine lily_pad "
     "cave_vines sweet_berry_bush firefly_bush #388028 seagrass tall_seagrass kelp sea_pickle "
     "#88B85C sugar_cane #608C28 bamboo bamboo_sapling cactus melon #64802E azalea azalea_leaves "
     "azalea_bush mangrove_propagule #787858 flowering_azalea flowering_azalea_leaves "
     "flowering_azalea_bush #C0A048 wheat hay_block short_dry_grass tall_dry_grass "
     "#7C582C dead_bush hanging_roots leaf_litter cocoa #4C3C28 mangrove_roots "
     "muddy_mangrove_roots creaking_heart #303C28 dried_kelp_block #C8761C pumpkin carved_pumpkin "
     "#987054 brown_mushroom brown_mushroom_block #C8302C red_mushroom red_mushroom_block "
     "#CCC4B8 mushroom_stem #E8D038 dandelion sunflower wildflowers #C42C24 poppy red_tulip "
     "rose_bush #38A8DC blue_orchid #B478DC allium #E4E8DC azure_bluet white_tulip oxeye_daisy "
     "lily_of_the_valley #E48428 orange_tulip torchflower open_eyeblossom #ECB0D0 pink_tulip "
     "peony pink_petals spore_blossom cactus_flower #B888BC lilac #4C6CDC cornflower "
     "#6C8CB4 pitcher_plant #2C2824 wither_rose #6C6468 closed_eyeblossom #3458D0 tube_coral "
     "#D05CA0 brain_coral #A420A4 bubble_coral #A82830 fire_coral #D8C844 horn_coral "
     "#847C78 dead_coral"},
    // Furniture and machines.
    {Finish::matte, 0.0F,
     "#A07430 chest trapped_chest #86643C barrel composter crafting_table loom lectern ladder "
     "cartography_table #78583C bookshelf #5C3C2C note_block jukebox #C0AC7C fletching_table "
     "scaffolding #B89858 beehive bee_nest #E49820 honeycomb_block #3C3840 smithing_table "
     "#6C6C6C furnace blast_furnace dispenser dropper observer crafter stonecutter grindstone "
     "lodestone lever tripwire_hook #58524A smoker #8C7C60 piston sticky_piston piston_head "
     "daylight_detector #A09494 repeater comparator #8C140C redstone_wire #7C7060 rail "
     "powered_rail detector_rail activator_rail #B44030 tnt #E0B0A0 target #642C38 "
     "enchanting_table #2C4040 ender_chest #786450 brewing_stand #283440 spawner trial_spawner "
     "vault #EADCCC cake candle candle_cake turtle_egg #885440 sniffer_egg #6C6058 frogspawn "
     "#8C608C shulker_box #B4886C command_block #84A498 chain_command_block "
     "#8070B0 repeating_command_block #584C5C structure_block jigsaw test_block "
     "test_instance_block #C4C4BC skeleton_skull #303030 wither_skeleton_skull dragon_head "
     "#588848 zombie_head creeper_head #B88868 player_head piglin_head #603A20 redstone_lamp "
     "#4C3824 campfire[lit=false] soul_campfire[lit=false] #502018 redstone_torch[lit=false] "
     "#281840 respawn_anchor[charges=0]"},

    {Finish::polished, 0.0F,
     "#ECE6DE quartz quartz_block quartz_pillar quartz_bricks #14101E obsidian #68E0D8 "
     "diamond_block #30C85C emerald_block #24489C lapis_block #8864C0 amethyst_block "
     "budding_amethyst amethyst_cluster small_amethyst_bud medium_amethyst_bud "
     "large_amethyst_bud #90B4F0 packed_ice #74A4F8 blue_ice #74C060 slime_block "
     "#F4B034 honey_block"},

    {Finish::metal, 0.25F,
     "#FAD860 gold_block bell light_weighted_pressure_plate #E8946C copper_block lightning_rod"},
    {Finish::metal, 0.35F, "#DCDCDC iron_block heavy_weighted_pressure_plate"},
    {Finish::metal, 0.5F,
     "#9C9C9C iron_bars #585C68 chain iron_chain heavy_core #585858 anvil chipped_anvil "
     "damaged_anvil hopper cauldron water_cauldron powder_snow_cauldron "
     "#545054 netherite_block #B08870 exposed_copper exposed_lightning_rod"},
    {Finish::matte, 0.0F,
     "#6E9A70 weathered_copper weathered_lightning_rod #52A488 oxidized_copper "
     "oxidized_lightning_rod"},

    {Finish::glass, 0.0F, "#FAFDFD glass #686070 tinted_glass"},
    {Finish::ice, 0.0F, "#D0E4FF ice frosted_ice"},
    {Finish::water, 0.0F, "#90C4E8 water bubble_column"},

    // Lamps that fill their cube.
    {Finish::lamp, 4.0F,
     "#FFD088 glowstone #D0F0E8 sea_lantern #B8F8F4 beacon conduit #FFA050 shroomlight "
     "#FFA030 jack_o_lantern #FFC890 redstone_lamp[lit=true] #FFF0B8 ochre_froglight "
     "#DCF8D8 verdant_froglight #F8E0F0 pearlescent_froglight #FF6814 lava #FF9028 fire "
     "#40D0E0 soul_fire #FFC488 copper_bulb[lit=true]"},
    // Small ones, whose cubes are much larger than they are.
    {Finish::lamp, 2.0F,
     "#FFC068 torch lantern campfire #60D8E8 soul_torch soul_lantern soul_campfire "
     "#98E890 copper_torch copper_lantern #FFF4EC end_rod #8828E8 nether_portal"},
    {Finish::lamp, 0.6F,
     "#F02814 redstone_torch #B04414 magma_block lava_cauldron #5018A8 crying_obsidian "
     "respawn_anchor "
     "#789C88 glow_lichen #C88040 furnace[lit=true] blast_furnace[lit=true] smoker[lit=true] "
     "#FFD090 candle[lit=true] #B0A038 cave_vines[berries=true]"},
});

/// For each of `dyes`: that of wool, and that of terracotta.
constexpr std::array<std::uint32_t, 16> dye_colors{
    0xE8ECEC, 0xEC7414, 0xBC44B4, 0x38ACD8, 0xF8C428, 0x70B81C, 0xEC8CAC, 0x404448,
    0x8C8C88, 0x148890, 0x7828AC, 0x34389C, 0x744828, 0x546C1C, 0xA02824, 0x18181C};
constexpr std::array<std::uint32_t, 16> fired_colors{
    0xD0B0A0, 0xA05428, 0x94586C, 0x706C88, 0xB88424, 0x687434, 0xA04C50, 0x382C24,
    0x886C60, 0x585C5C, 0x784858, 0x4C3C5C, 0x4C3424, 0x4C542C, 0x903C30, 0x281810};

struct Wood {
    std::string_view name;
    std::uint32_t planks;
    std::uint32_t bark;
    std::uint32_t leaves;
};

constexpr auto woods = std::to_array<Wood>({
    {"oak", 0xA48450, 0x6C5434, 0x447C28},
    {"spruce", 0x745432, 0x3C2814, 0x345838},
    {"birch", 0xC4B07C, 0xD8D8D0, 0x608440},
    {"jungle", 0xA07450, 0x58441C, 0x388820},
    {"acacia", 0xA85C34, 0x686058, 0x5C7C24},
    {"dark_oak", 0x442C16, 0x3C2E1C, 0x346420},
    {"mangrove", 0x783830, 0x54442C, 0x4C7C24},
    {"cherry", 0xE4B4AC, 0x38222C, 0xE8ACC4},
    {"pale_oak", 0xE4DCD8, 0x584E4C, 0x788074},
    {"crimson", 0x683048, 0x5C1C20, 0x780C0C},
    {"warped", 0x2C6864, 0x3A3C50, 0x187878},
    {"bamboo", 0xC4B050, 0x80903C, 0x608C28},
});

/// Light is tinted on its way in and again on its way out, so glass is paler than its dye.
std::uint32_t paler(std::uint32_t color) {
    const glm::uvec3 mixed = ((2U * channels_of_hex(color)) + 0xFFU) / 3U;
    return (mixed.r << 16U) | (mixed.g << 8U) | mixed.b;
}

/// Keeps the look of a name that is already there.
void add(Looks& looks, std::string_view prefix, std::string_view kinds, const Look& look) {
    for (const std::string_view kind : split(kinds, ' ')) {
        looks.emplace(fmt::format("{}_{}", prefix, kind), look);
    }
}

Looks make_looks() {
    constexpr int hexadecimal = 16;
    Looks looks;
    for (const Group& group : groups) {
        Look look{.finish = group.finish, .amount = group.amount};
        for (const std::string_view word : split(group.blocks, ' ')) {
            if (word.starts_with('#')) {
                std::from_chars(word.data() + 1, word.data() + word.size(), look.color,
                                hexadecimal);
            } else {
                looks.emplace(word, look);
            }
        }
    }
    for (std::size_t dye = 0; dye < dyes.size(); ++dye) {
        add(looks, dyes[dye], "wool carpet bed banner concrete concrete_powder shulker_box candle",
            {dye_colors[dye]});
        add(looks, dyes[dye], "candle[lit=true]", looks.at("candle[lit=true]"));
        add(looks, dyes[dye], "terracotta", {fired_colors[dye]});
        add(looks, dyes[dye], "glazed_terracotta", {dye_colors[dye], Finish::polished});
        add(looks, dyes[dye], "stained_glass", {paler(dye_colors[dye]), Finish::glass});
    }
    for (const Wood& wood : woods) {
        add(looks, wood.name, "planks mosaic", {wood.planks});
        add(looks, fmt::format("stripped_{}", wood.name), "log wood stem hyphae block",
            {wood.planks});
        add(looks, wood.name, "log wood stem hyphae block", {wood.bark});
        add(looks, wood.name, "leaves sapling", {wood.leaves});
    }
    for (const std::string_view age : {"exposed", "weathered", "oxidized"}) {
        add(looks, age, "copper_bulb[lit=true]", looks.at("copper_bulb[lit=true]"));
        add(looks, age, "copper_lantern", looks.at("copper_lantern"));
    }
    return looks;
}

} // namespace

scene::Material Look::material(double voxel_size) const {
    const glm::vec3 linear = linear_from_hex(color);
    const auto clear = [&](float ior) {
        return scene::Material{.base_color = linear,
                               .roughness = 0.0F,
                               .specular = 1.0F,
                               .ior = ior,
                               .transmission = 1.0F};
    };
    switch (finish) {
    case Finish::polished:
        return {.base_color = linear, .roughness = 0.3F, .specular = 1.0F};
    case Finish::metal:
        return {.base_color = linear, .metallic = 1.0F, .roughness = amount};
    case Finish::glass:
        return clear(1.5F);
    case Finish::ice:
        return clear(1.31F);
    case Finish::water: {
        constexpr float depth_across_a_block = 0.25F;
        scene::Material water = clear(1.33F);
        water.absorption = (1.0F - linear) * depth_across_a_block / static_cast<float>(voxel_size);
        return water;
    }
    case Finish::lamp:
        return {.base_color = linear, .emission = linear * amount};
    default:
        return {.base_color = linear};
    }
}

const Looks& built_in_looks() {
    static const Looks looks = make_looks();
    return looks;
}

} // namespace luxel::io::minecraft
