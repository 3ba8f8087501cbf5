#include "core/color.hpp"
#include "scene/census.hpp"
#include "scene/daylight.hpp"
#include "support/vox_writer.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <numbers>

namespace luxel::testing {
namespace {

using scene::Snapshot;

MATCHER_P3(is_near, x, y, z, "") {
    *result_listener << "which is " << arg.x << ' ' << arg.y << ' ' << arg.z;
    return glm::distance(glm::dvec3(arg), glm::dvec3(x, y, z)) < 1e-4;
}

/// sRGB 128, in linear light.
constexpr double half = 0.2158605;

/// An orange cube, four cells on a side.
VoxWriter cube() {
    return VoxWriter().solid_model({4, 4, 4}).palette({{255, 128, 0}});
}

scene::Material material_from(const VoxDict& properties) {
    return load_vox(cube().material(1, properties).bytes()).materials.at(1);
}

Environment environment_from(const std::vector<VoxDict>& settings, std::string_view id = "rOBJ") {
    VoxWriter file = cube();
    for (const VoxDict& dict : settings) {
        file.chunk(id, vox_dict(dict));
    }
    return load_vox(file.bytes()).environment;
}

TEST(VoxMaterials, TheDefaultPalette) {
    const Snapshot world = load_vox(VoxWriter().bytes());
    ASSERT_EQ(world.materials.size(), 256);
    const std::map<int, glm::vec3> colors{
        {1, {0xFF, 0xFF, 0xFF}},  {2, {0xFF, 0xFF, 0xCC}}, {7, {0xFF, 0xCC, 0xFF}},
        {37, {0xCC, 0xFF, 0xFF}}, {215, {0, 0, 0x33}},     {216, {0xEE, 0, 0}},
        {228, {0, 0xBB, 0}},      {245, {0, 0, 0x11}},     {255, {0x11, 0x11, 0x11}}};
    for (const auto& [index, color] : colors) {
        EXPECT_EQ(world.materials[index].base_color, linear_from_srgb8(color)) << index;
    }
}

TEST(VoxMaterials, DiffuseIgnoresTheKeysOfOtherTypes) {
    const scene::Material material =
        material_from({{"_emit", "1"}, {"_metal", "1"}, {"_alpha", "1"}});
    EXPECT_THAT(material.base_color, is_near(1, half, 0));
    EXPECT_EQ(material, (scene::Material{.base_color = material.base_color, .name = "1"}));
}

TEST(VoxMaterials, Metal) {
    const scene::Material metal = material_from(
        {{"_type", "_metal"}, {"_metal", "0.25"}, {"_rough", "0.5"}, {"_alpha", "1"}});
    EXPECT_EQ(metal.metallic, 0.25F);
    EXPECT_EQ(metal.roughness, 0.5F);
    EXPECT_EQ(metal.specular, 1.0F);
    EXPECT_EQ(metal.transmission, 0.0F);

    const scene::Material old =
        material_from({{"_type", "_metal"}, {"_weight", "0.75"}, {"_spec", "0.25"}});
    EXPECT_EQ(old.metallic, 0.75F);
    EXPECT_EQ(old.roughness, 0.1F);
    EXPECT_EQ(old.specular, 0.5F);
}

TEST(VoxMaterials, GlassAndBlend) {
    const scene::Material glass =
        material_from({{"_type", "_glass"}, {"_alpha", "0.5"}, {"_ior", "0.5"}, {"_d", "0.2"}});
    EXPECT_EQ(glass.transmission, 0.5F);
    EXPECT_EQ(glass.ior, 1.5F);
    EXPECT_EQ(glass.roughness, 0.0F);
    EXPECT_THAT(glass.absorption, is_near(0, 2 * (1 - half), 2));
    EXPECT_THAT(glass.scattering, is_near(0, 0, 0));

    const scene::Material blend = material_from({{"_type", "_blend"},
                                                 {"_trans", "0.25"},
                                                 {"_metal", "0.5"},
                                                 {"_ri", "2"},
                                                 {"_ior", "0.3"}});
    EXPECT_EQ(blend.transmission, 0.25F);
    EXPECT_EQ(blend.metallic, 0.5F);
    EXPECT_EQ(blend.ior, 2.0F);
}

TEST(VoxMaterials, ACloudKeepsItsOpticalDepthAtAnyVoxelSize) {
    const std::string bytes =
        cube()
            .material(1, {{"_type", "_media"}, {"_media", "1"}, {"_d", "0.5"}, {"_g", "0.25"}})
            .bytes();
    for (const double size : {0.1, 2.0}) {
        const scene::Material cloud = load_vox(bytes, {.voxel_size = size}).materials.at(1);
        EXPECT_EQ(cloud.transmission, 1.0F);
        EXPECT_EQ(cloud.ior, 1.0F);
        EXPECT_EQ(cloud.roughness, 0.0F);
        EXPECT_EQ(cloud.anisotropy, 0.25F);
        EXPECT_THAT(glm::dvec3(cloud.scattering) * size, is_near(0.5, 0.5 * half, 0));
        EXPECT_THAT(glm::dvec3(cloud.scattering + cloud.absorption) * size, is_near(0.5, 0.5, 0.5));
    }
}

TEST(VoxMaterials, EmissionDoublesWithEachStepOfFlux) {
    const Snapshot world = load_vox(
        cube().material(1, {{"_type", "_emit"}, {"_emit", "0.5"}, {"_flux", "2"}}).bytes());
    EXPECT_THAT(world.materials.at(1).emission, is_near(4, 4 * half, 0));
    const SceneInfo info = scene::take_census(world);
    EXPECT_EQ(info.emissive_voxels, 64);
    EXPECT_EQ(info.materials, 1);
}

TEST(VoxMaterials, IdsOutsideThePaletteAreIgnored) {
    const VoxDict lamp{{"_type", "_emit"}, {"_emit", "1"}};
    EXPECT_EQ(load_vox(cube().material(0, lamp).material(256, lamp).bytes()).materials,
              load_vox(cube().bytes()).materials);
}

TEST(VoxMaterials, BinaryMattChunks) {
    const auto bits = [](float value) { return std::bit_cast<std::int32_t>(value); };
    const Snapshot world = load_vox(
        cube()
            .chunk("MATT", vox_integers({1, 3, bits(0.5F), 0b1010'0000, bits(0.25F)}))
            .chunk("MATT", vox_integers({2, 2, bits(0.75F), 0b0000'1010, bits(0.25F), bits(0.5F)}))
            .bytes());
    EXPECT_THAT(world.materials[1].emission, is_near(2, 2 * half, 0));
    EXPECT_EQ(world.materials[2].transmission, 0.75F);
    EXPECT_EQ(world.materials[2].roughness, 0.25F);
    EXPECT_EQ(world.materials[2].ior, 1.5F);
}

TEST(VoxCameras, SlotsInUseAreStoredButNeverOpen) {
    const auto slot = [](std::int32_t id, const VoxDict& view) {
        return vox_integers({id}) + vox_dict(view);
    };
    const Snapshot world =
        load_vox(cube()
                     .chunk("rCAM", slot(0, {{"_mode", "pers"}, {"_radius", "1"}}))
                     .chunk("rCAM", slot(3, {{"_mode", "pers"},
                                             {"_focus", "10 20 30"},
                                             {"_angle", "-30 90 0"},
                                             {"_radius", "100"},
                                             {"_fov", "60"}}))
                     .chunk("rCAM", slot(4, {{"_mode", "iso"}, {"_radius", "50"}, {"_fov", "90"}}))
                     .bytes());
    EXPECT_FALSE(world.opening_camera);
    ASSERT_EQ(world.cameras.size(), 2);
    EXPECT_EQ(world.cameras[0].name, "slot 3");
    EXPECT_THAT(world.cameras[0].look_at, is_near(1, 3, -2));
    EXPECT_THAT(world.cameras[0].eye, is_near(1 + 5 * std::sqrt(3.0), 8, -2));
    EXPECT_EQ(world.cameras[0].fov_degrees, 60.0);
    EXPECT_EQ(world.cameras[1].projection, Projection::orthographic);
    EXPECT_NEAR(world.cameras[1].orthographic_height, 10.0, 1e-9);
}

TEST(VoxEnvironment, ASilentFileGetsDaylightAndAGroundAtItsLowestVoxel) {
    const Environment environment = environment_from({});
    EXPECT_EQ(environment.sun.value().irradiance, scene::default_daylight().sun.value().irradiance);
    EXPECT_EQ(environment.sky.model, SkyModel::analytic);
    EXPECT_DOUBLE_EQ(environment.ground.value().height, -0.2);
}

TEST(VoxEnvironment, TheFilesOwnSunSkyAndGround) {
    const Environment environment = environment_from(
        {{{"_type", "_inf"}, {"_i", "2"}, {"_k", "255 0 128"}, {"_angle", "30 90"}, {"_area", "1"}},
         {{"_type", "_uni"}, {"_i", "0.5"}, {"_k", "0 255 255"}},
         {{"_type", "_ground"}, {"_color", "128 128 255"}}});
    const Sun sun = environment.sun.value();
    EXPECT_THAT(sun.direction, is_near(-std::sqrt(0.75), 0.5, 0));
    EXPECT_THAT(sun.irradiance / std::numbers::pi_v<float>, is_near(3, 0, 3 * half));
    EXPECT_DOUBLE_EQ(sun.radius_degrees, 21.75);
    EXPECT_EQ(environment.sky.model, SkyModel::uniform);
    EXPECT_THAT(environment.sky.color, is_near(0, 0.5, 0.5));
    EXPECT_THAT(environment.ground.value().albedo, is_near(half, half, 1));
}

TEST(VoxEnvironment, SunAndGroundCanBeOffAndTheSkyAnAtmosphere) {
    const Environment environment = environment_from({{{"_type", "_inf"}, {"_i", "0"}},
                                                      {{"_type", "_uni"}, {"_i", "0.5"}},
                                                      {{"_type", "_env"}, {"_mode", "2"}},
                                                      {{"_type", "_setting"}, {"_ground", "0"}}});
    EXPECT_FALSE(environment.sun);
    EXPECT_FALSE(environment.ground);
    EXPECT_EQ(environment.sky.model, SkyModel::analytic);
}

TEST(VoxEnvironment, OlderFilesKeepLightsInRlit) {
    const Environment environment =
        environment_from({{{"_type", "uni"}, {"_I", "2"}, {"_color", "255 0 0"}}}, "rLIT");
    EXPECT_THAT(environment.sky.color, is_near(2, 0, 0));
}

} // namespace
} // namespace luxel::testing
