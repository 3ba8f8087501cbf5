#include "support/gltf_writer.hpp"
#include "support/vector_matcher.hpp"
#include "support/warnings.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

using scene::TextureSlot;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

/// A triangle with three UV sets, whose first coordinates are 0, 1 and 2.
GltfWriter painted(std::string_view material) {
    return GltfWriter()
        .triangle()
        .floats("VEC2", {0, 0, 0, 0, 0, 0})
        .floats("VEC2", {1, 1, 0, 0, 0, 0})
        .floats("VEC2", {2, 2, 0, 0, 0, 0})
        .texture(png_of({{10, 20, 30, 200}}))
        .add("materials", material)
        .mesh("'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2,'TEXCOORD_2':3},"
              "'material':0")
        .node();
}

const scene::Primitive& primitive_of(const scene::Snapshot& world) {
    return world.meshes.at(0).mesh->primitives.at(0);
}

scene::Material material_of(const scene::Snapshot& world) {
    return world.materials.at(world.meshes.at(0).material_base + primitive_of(world).material);
}

scene::Material convert(std::string_view material) {
    return material_of(load_glb(painted(material)));
}

std::vector<std::string> warnings_of(const GltfWriter& file) {
    Warnings warnings;
    EXPECT_NO_THROW(std::ignore = load_glb(file));
    return warnings.texts;
}

TEST(GltfMaterial, TheDefaultIsRoughWhiteMetal) {
    EXPECT_EQ(material_of(load_glb(GltfWriter().triangle().mesh().node())),
              (scene::Material{.base_color = glm::vec3(1.0F),
                               .metallic = 1.0F,
                               .roughness = 1.0F,
                               .specular = 1.0F,
                               .name = "default"}));
}

TEST(GltfMaterial, FactorsCarryOver) {
    EXPECT_EQ(
        convert("'name':'all','doubleSided':true,'alphaMode':'MASK','alphaCutoff':0.3,"
                "'emissiveFactor':[1,0.5,0],'pbrMetallicRoughness':{'metallicFactor':0.1,"
                "'roughnessFactor':1.0001,'baseColorFactor':[0.2,0.3,0.4,0.5]},'extensions':{"
                "'KHR_materials_emissive_strength':{'emissiveStrength':8},"
                "'KHR_materials_ior':{'ior':1.33},"
                "'KHR_materials_specular':{'specularFactor':0.6,'specularColorFactor':[2,1,0]},"
                "'KHR_materials_clearcoat':{'clearcoatFactor':0.7,"
                "'clearcoatRoughnessFactor':0.8},"
                "'KHR_materials_sheen':{'sheenColorFactor':[0,1,0],'sheenRoughnessFactor':0.9}}"),
        (scene::Material{.base_color = {0.2F, 0.3F, 0.4F},
                         .emission = {8.0F, 4.0F, 0.0F},
                         .metallic = 0.1F,
                         .roughness = 1.0F,
                         .specular = 0.6F,
                         .ior = 1.33F,
                         .specular_color = {2.0F, 1.0F, 0.0F},
                         .clearcoat = 0.7F,
                         .clearcoat_roughness = 0.8F,
                         .sheen_color = {0.0F, 1.0F, 0.0F},
                         .sheen_roughness = 0.9F,
                         .double_sided = true,
                         .alpha_mode = scene::AlphaMode::mask,
                         .alpha = 0.5F,
                         .alpha_cutoff = 0.3F,
                         .name = "all"}));
}

TEST(GltfMaterial, GlassIsThinUnlessItHasThickness) {
    const auto glass = [](int thickness, double ior = 1.33) {
        return convert(
            fmt::format("'extensions':{{'KHR_materials_transmission':{{'transmissionFactor':1}},"
                        "'KHR_materials_ior':{{'ior':{}}},"
                        "'KHR_materials_volume':{{'thicknessFactor':{},'attenuationDistance':2,"
                        "'attenuationColor':[1,0.5,0.25]}}}}",
                        ior, thickness));
    };
    EXPECT_TRUE(glass(0).thin);
    EXPECT_THAT(glass(0).absorption, is_near(0, 0, 0));
    EXPECT_FALSE(glass(1).thin);
    EXPECT_THAT(glm::exp(-2.0F * glass(1).absorption), is_near(1, 0.5, 0.25));

    // The one triangle can be a liquid's surface, but holds no glass.
    EXPECT_TRUE(glass(4, 1.5).thin);
    EXPECT_THAT(glass(4, 1.5).base_color, is_near(1, 0.25, 0.0625));
}

TEST(GltfMaterial, UnlitIgnoresAllButItsColour) {
    const scene::Material material = convert("'emissiveFactor':[1,1,1],'normalTexture':{'index':0},"
                                             "'extensions':{'KHR_materials_unlit':{}}");
    EXPECT_TRUE(material.unlit);
    EXPECT_THAT(material.emission, is_near(0, 0, 0));
    EXPECT_THAT(material.textures, IsEmpty());
}

TEST(GltfMaterial, SpecularGlossinessKeepsItsReflectanceAndGloss) {
    const std::string factors = "'extensions':{'KHR_materials_pbrSpecularGlossiness':{"
                                "'diffuseFactor':[0.1,0.2,0.3,1],'specularFactor':[0.9,0.5,0.1],"
                                "'glossinessFactor':0.75";
    const scene::Material plain = convert(factors + "}}");
    EXPECT_THAT(plain.base_color, is_near(0.1, 0.2, 0.3));
    EXPECT_EQ(plain.metallic, 0.0F);
    EXPECT_EQ(plain.roughness, 0.25F);
    EXPECT_THAT(plain.specular_color, is_near(0.9, 0.5, 0.1));
    EXPECT_NEAR(plain.specular * std::pow((plain.ior - 1) / (plain.ior + 1), 2), 1.0, 0.005);

    const scene::Snapshot world =
        load_glb(painted(factors + ",'specularGlossinessTexture':{'index':0}}}"));
    const scene::Material mapped = material_of(world);
    const auto texel = [&](TextureSlot slot) {
        return world.textures.at(mapped.textures.at(slot).texture)->texels;
    };
    EXPECT_THAT(texel(TextureSlot::specular_color), ElementsAre(10, 20, 30, 200));
    EXPECT_EQ(mapped.roughness, 1.0F);
    EXPECT_EQ(texel(TextureSlot::metallic_roughness)[1], 255 - 150);
}

TEST(GltfMaterial, EverySlotIsFilledAndOnlyUsedImagesAreDecodedOnce) {
    const scene::Snapshot world = load_glb(
        painted("'normalTexture':{'index':0,'scale':2},'emissiveTexture':{'index':0},"
                "'occlusionTexture':{'index':1},'pbrMetallicRoughness':{"
                "'baseColorTexture':{'index':2},'metallicRoughnessTexture':{'index':0}},"
                "'extensions':{'KHR_materials_specular':{'specularTexture':{'index':0},"
                "'specularColorTexture':{'index':0}},'KHR_materials_transmission':{"
                "'transmissionFactor':1,'transmissionTexture':{'index':0}},"
                "'KHR_materials_clearcoat':{'clearcoatTexture':{'index':0},"
                "'clearcoatRoughnessTexture':{'index':0},'clearcoatNormalTexture':{'index':0,"
                "'scale':3}},'KHR_materials_sheen':{'sheenColorTexture':{'index':0},"
                "'sheenRoughnessTexture':{'index':0}}}")
            .texture("never decoded")
            .add("textures", "'source':1,'extensions':{'EXT_texture_webp':{'source':0}}"));
    EXPECT_THAT(world.textures, SizeIs(1));
    EXPECT_THAT(material_of(world).textures, SizeIs(12));
    EXPECT_EQ(material_of(world).normal_scale, 2.0F);
    EXPECT_EQ(material_of(world).clearcoat_normal_scale, 3.0F);
    EXPECT_THAT(primitive_of(world).tangents, SizeIs(3));
}

TEST(GltfMaterial, SamplersTransformsAndUvSets) {
    const scene::Snapshot world =
        load_glb(painted("'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':1}},"
                         "'emissiveTexture':{'index':1,'extensions':{'KHR_texture_transform':{"
                         "'offset':[10,20],'rotation':1.57079633,'scale':[2,3],'texCoord':2}}}")
                     .add("textures", "'source':0,'sampler':0")
                     .add("samplers", "'wrapS':33071,'wrapT':33648,'magFilter':9728"));
    const scene::TextureUse plain = material_of(world).textures.at(TextureSlot::base_color);
    const scene::TextureUse moved = material_of(world).textures.at(TextureSlot::emission);
    EXPECT_THAT(primitive_of(world).uv_sets.at(plain.uv_set).at(0), is_near(1, 1));
    EXPECT_THAT(primitive_of(world).uv_sets.at(moved.uv_set).at(0), is_near(2, 2));
    EXPECT_THAT(moved.transform * glm::vec3(1, 1, 1), is_near(13, 18));
    EXPECT_EQ(moved.wrap_u, scene::Wrap::clamp);
    EXPECT_EQ(moved.wrap_v, scene::Wrap::mirror);
    EXPECT_TRUE(moved.nearest);
    EXPECT_EQ(plain.wrap_u, scene::Wrap::repeat);
    EXPECT_FALSE(plain.nearest);
}

TEST(GltfWarnings, OneListsTheMaterialExtensionsThatAreLacking) {
    EXPECT_THAT(warnings_of(painted("")), IsEmpty());
    EXPECT_THAT(warnings_of(painted("")
                                .set("extensionsRequired", "['KHR_materials_iridescence']")
                                .set("extensionsUsed", "['KHR_materials_iridescence','ACME_audio',"
                                                       "'KHR_materials_anisotropy']")),
                ElementsAre(AllOf(HasSubstr("model.glb: "), HasSubstr("KHR_materials_iridescence"),
                                  HasSubstr("KHR_materials_anisotropy"))));
}

TEST(GltfWarnings, OneCoversAllPointsAndLines) {
    EXPECT_THAT(warnings_of(painted("")
                                .mesh("'attributes':{'POSITION':0},'mode':0")
                                .mesh("'attributes':{'POSITION':0},'mode':3")
                                .node("'mesh':1")
                                .node("'mesh':2")),
                ElementsAre(HasSubstr("points and lines")));
}

} // namespace
} // namespace luxel::testing
