#include "io/load.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"
#include "scene/census.hpp"
#include "support/files.hpp"
#include "support/vector_matcher.hpp"
#include "support/warnings.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <numbers>

namespace luxel::scene {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const std::string painted =
    "mtllib a.mtl\nusemtl paint\n" + corners + "vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";

class Obj : public ::testing::Test {
protected:
    Snapshot load(const std::string& text, const LoadOptions& options = {}) const {
        return io::load_scene(std::array{folder.write("in/a.obj", text)}, options);
    }
    Primitive primitive(const std::string& text) const {
        return load(text).meshes.at(0).mesh->primitives.at(0);
    }
    Snapshot load_painted(const std::string& statements, const LoadOptions& options = {}) const {
        folder.write("in/a.mtl", "newmtl paint\n" + statements);
        return load(painted, options);
    }
    Material material(const std::string& statements) const {
        return load_painted(statements).materials.at(1);
    }
    void write_png(const std::string& name, const std::vector<std::uint8_t>& row) const {
        DisplayImage image(static_cast<std::uint32_t>(row.size() / 3), 1, 3);
        image.values = row;
        folder.write(name, encode_png(image));
    }

    testing::ScratchFolder folder;
};

/// Of each triangle, positive where it faces +Z.
std::vector<float> areas(const Primitive& primitive) {
    std::vector<float> list;
    for (const glm::uvec3& triangle : primitive.triangles) {
        const glm::vec3 first = primitive.positions[triangle.x];
        list.push_back(glm::cross(primitive.positions[triangle.y] - first,
                                  primitive.positions[triangle.z] - first)
                           .z /
                       2.0F);
    }
    return list;
}

TEST_F(Obj, ReadsCornersWithNegativeIndicesAndFlipsV) {
    const Primitive read =
        primitive("v 9 9 9\n" + corners + "vt 0.25 0.125\nvn 0 0 2\nf -3/1/1 -2/-1/-1 4/1/1\n");
    EXPECT_THAT(read.positions, ElementsAre(glm::vec3(0), glm::vec3(1, 0, 0), glm::vec3(0, 1, 0)));
    EXPECT_THAT(read.uv_sets[0], AllOf(::testing::SizeIs(3), Each(glm::vec2(0.25F, 0.875F))));
    EXPECT_THAT(read.normals, AllOf(::testing::SizeIs(3), Each(glm::vec3(0, 0, 1))));
}

TEST_F(Obj, AConcavePolygonIsCutWithinItsOutline) {
    const std::string dart = "v 0 0 0\nv 1 9 0\nv 0 10 0\nv -1 9 0\nv 0 8 0\n";
    for (const std::string face : {"f 2 5 4 1\n", "f 5 4 1 2\n", "f 4 1 2 5\n", "f 1 2 5 4\n"}) {
        EXPECT_THAT(areas(primitive(dart + face)), ElementsAre(4.0F, 4.0F)) << face;
    }
}

TEST_F(Obj, APolygonMayHaveHundredsOfCorners) {
    constexpr int count = 300;
    std::string text;
    std::string face = "f";
    for (int corner = 0; corner < count; ++corner) {
        const double angle = 2.0 * std::numbers::pi * corner / count;
        const double radius = 1 + (corner % 2);
        text += fmt::format("v {} {} 0\n", radius * std::cos(angle), radius * std::sin(angle));
        face += fmt::format(" {}", corner + 1);
    }
    double total = 0.0;
    for (const float area : areas(primitive(text + face))) {
        total += std::abs(area);
    }
    EXPECT_NEAR(total, count * std::sin(2.0 * std::numbers::pi / count), 1e-4);
}

TEST_F(Obj, WithoutNormalsOnlyASmoothingGroupIsSmooth) {
    const std::string faces = "v 0 0 1\nf 1 2 3\nf 1 3 4\n";
    EXPECT_TRUE(primitive(corners + faces).normals.empty());
    const Primitive smooth = primitive("s 1\n" + corners + faces);
    EXPECT_LT(glm::distance(smooth.normals.at(0), glm::normalize(glm::vec3(1, 0, 1))), 1e-6F);
    EXPECT_EQ(smooth.normals.at(1), glm::vec3(0, 0, 1));
    EXPECT_TRUE(primitive(corners + "vn -nan(ind) nan nan\nf 1//1 2//1 3//1").normals.empty());
}

TEST_F(Obj, VertexColoursAreSrgb) {
    const Snapshot world = load("v 0 0 0 1 0.5 0\nv 1 0 0 1 1 1\nv 0 1 0 1 1 1\nf 1 2 3");
    EXPECT_NEAR(world.meshes.at(0).mesh->primitives.at(0).colors.at(0).g, 0.214F, 1e-3F);
    EXPECT_EQ(world.materials.at(1).base_color, glm::vec3(1.0F));
}

TEST_F(Obj, VerticesWithoutAColourAreWhiteAmongOthers) {
    // Enough that the colours come in a later piece of the file.
    std::string many;
    for (int vertex = 0; vertex < 40'000; ++vertex) {
        many += "v 0 0 0\n";
    }
    EXPECT_THAT(primitive(many + "v 1 0 0 1.000001 0 0\nv 0 1 0\nf 1 -2 -1").colors,
                ElementsAre(glm::vec4(1.0F), testing::is_near(1, 0, 0, 1), glm::vec4(1.0F)));
}

TEST_F(Obj, MapCoordinatesKeepTheirMillimetres) {
    const Bounds bounds = load("v 500000.001 7 -5400000.002\nv 500000.011 7 -5400000.002\n"
                               "v 500000.001 8 -5400000.032\nf 1 2 3")
                              .bounds();
    EXPECT_LT(glm::distance(bounds.min, {500000.001, 7, -5400000.032}), 1e-6);
    EXPECT_LT(glm::distance(bounds.max, {500000.011, 8, -5400000.002}), 1e-6);
}

TEST_F(Obj, SaysWhatItLeavesOut) {
    testing::Warnings warnings;
    load(corners + "s\nusemtl\ng a\nf 1 2 3\ncurv 0 1 1 2 3");
    load_painted("map_Ka a.png\nmap_Ns a.png\nTr 1");
    EXPECT_THAT(warnings.texts,
                ElementsAre(HasSubstr("curv"), HasSubstr("map_Ns"), HasSubstr("invisible")));
    EXPECT_THAT([&] { material("Ke 1e30"); }, ThrowsMessage<InputError>(HasSubstr("limit")));
}

TEST_F(Obj, NamesMayBeQuotedAndKeysInCapitals) {
    write_png("in/a b.png", {1, 2, 3});
    folder.write("in/my paint.mtl", "NEWMTL paint\nMAP_KD \"a b.png\"");
    EXPECT_EQ(load("mtllib \"my paint.mtl\"" + painted.substr(painted.find('\n'))).textures.size(),
              1);
}

TEST_F(Obj, IsReadHoweverItWasSaved) {
    folder.write("in/my paints.mtl", "\xEF\xBB\xBFnewmtl Material #2\r\n\tKd 0.5 # grey\r\n");
    folder.write("in/b.mtl", "newmtl Material #1\nKd 1 0 0");
    const Snapshot world = load("\xEF\xBB\xBFmtllib b.mtl my paints.mtl\rusemtl Material #2 \r\n"
                                "v\t0 0 0\r\nv +1e0 0 0\r\nv 0 \\\r\n 1. 0\r\nf 1 2 3 # one");
    EXPECT_EQ(world.bounds().max, glm::dvec3(1, 1, 0));
    EXPECT_EQ(world.materials.at(1).name, "Material #2");
    EXPECT_EQ(world.materials.at(1).base_color, glm::vec3(0.5F));
}

TEST_F(Obj, IllumMakesMirrorsAndGlass) {
    for (const std::string model : {"3", "5"}) {
        const Material mirror = material("Kd 0 0 0\nKs 0.9 0.8 0.7\nillum " + model);
        EXPECT_LT(glm::distance(mirror.base_color, {0.9F, 0.8F, 0.7F}), 1e-6F);
        EXPECT_EQ(std::pair(mirror.metallic, mirror.roughness), std::pair(1.0F, 0.0F));
    }
    for (const std::string model : {"4", "6", "7"}) {
        const Material glass = material("Kd 0 0 0\nTf 0.1 0.1 0.1\nNi 2.5\nd 0.2\nillum " + model);
        EXPECT_EQ(glass.base_color, glm::vec3(1.0F));
        EXPECT_EQ(std::tuple(glass.transmission, glass.ior, glass.alpha),
                  std::tuple(1.0F, 2.5F, 1.0F));
    }
    EXPECT_EQ(material("illum 4\nKd 0.5 0.5 0.5\nTf 1 1 1\nNi 1.00").transmission, 0.0F);
    EXPECT_EQ(material("illum 1\nKs 1 1 1").specular, 0.0F);
}

TEST_F(Obj, OneSheetOfGlassIsThinButOneOfWaterIsNot) {
    EXPECT_FALSE(material("illum 7\nNi 1.33").thin);
    EXPECT_TRUE(material("illum 7").thin);
    EXPECT_FALSE(load("mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
                      "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
                     .materials.at(1)
                     .thin);
}

TEST_F(Obj, AMaterialsNameMayBeInWindows1252) {
    folder.write("in/a.mtl", "newmtl caf\xE9\n");
    const Snapshot world =
        load("mtllib a.mtl\nusemtl caf\xE9\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_EQ(world.materials.at(1).name, "café");
}

TEST_F(Obj, ReadsGlossEmissionAndCoverage) {
    const Material plastic = material("Ks 0.5 0.5 0.5\nNs 30\nTr 0.25");
    EXPECT_EQ(std::pair(plastic.specular, plastic.roughness), std::pair(1.0F, 0.5F));
    EXPECT_EQ(std::pair(plastic.alpha_mode, plastic.alpha), std::pair(AlphaMode::blend, 0.75F));
    EXPECT_TRUE(plastic.double_sided);

    const Material metal = material("Ns 30\nPr 0\nPm 0.5");
    EXPECT_EQ(std::pair(metal.roughness, metal.metallic), std::pair(0.0F, 0.5F));

    const Material lamp = material("Ke 17 12 4");
    EXPECT_EQ(lamp.emission, glm::vec3(17, 12, 4));
    EXPECT_FALSE(lamp.double_sided);
}

TEST_F(Obj, PacksSeparateMapsAsGltfDoes) {
    write_png("in/maps/base colour.png", {10, 20, 30});
    write_png("in/grey.png", {40, 40, 40, 200, 200, 200});
    write_png("in/flat.png", {128, 128, 255});
    const Snapshot world =
        load_painted("map_Kd -s 2 4 1 -o 0 0.5 0 maps\\base colour.png\n"
                     "map_d grey.png\nmap_Pr grey.png\nmap_Bump -bm 0.5 flat.png");
    const Material& paint = world.materials.at(1);
    const auto texels = [&](TextureSlot slot) {
        return world.textures.at(paint.textures.at(slot).texture)->texels;
    };
    EXPECT_THAT(texels(TextureSlot::base_color), ElementsAre(10, 20, 30, 40, 10, 20, 30, 200));
    EXPECT_THAT(texels(TextureSlot::metallic_roughness),
                ElementsAre(255, 40, 255, 255, 255, 200, 255, 255));
    EXPECT_THAT(texels(TextureSlot::normal), ElementsAre(128, 128, 255, 255));
    EXPECT_EQ(paint.base_color, glm::vec3(1.0F));
    EXPECT_EQ(paint.alpha_mode, AlphaMode::blend);
    EXPECT_EQ(paint.normal_scale, 0.5F);
    // The file's (1, 0) becomes (2, 0.5), and both are flipped.
    EXPECT_EQ(paint.textures.at(TextureSlot::base_color).transform * glm::vec3(1.0F),
              glm::vec2(2.0F, 0.5F));
    EXPECT_FALSE(world.meshes.at(0).mesh->primitives.at(0).tangents.empty());
    EXPECT_TRUE(material("bump grey.png").textures.empty());
}

TEST_F(Obj, AScalarMapMayNameItsChannel) {
    write_png("in/packed.png", {10, 20, 30});
    const Snapshot world =
        load_painted("map_Pr -imfchan g packed.png\nmap_Pm -imfchan b packed.png\n"
                     "map_d -imfchan m packed.png");
    const auto texels = [&](TextureSlot slot) {
        return world.textures.at(world.materials.at(1).textures.at(slot).texture)->texels;
    };
    EXPECT_THAT(texels(TextureSlot::metallic_roughness), ElementsAre(255, 20, 30, 255));
    EXPECT_THAT(texels(TextureSlot::base_color), Each(255));
}

TEST_F(Obj, ReadsTheOtherFormsOfColourAndCoverage) {
    EXPECT_THAT(material("Kd xyz 0.25").base_color, testing::is_near(0.25, 0.25, 0.25));
    // The red primary.
    const glm::vec3 red = material("Kd xyz 0.4124 0.2126 0.0193").base_color;
    EXPECT_GT(red.r, 0.8F);
    EXPECT_LT(red.g + red.b, 1e-3F);
    EXPECT_EQ(material("d -halo 0.25").alpha, 0.25F);
    testing::Warnings warnings;
    EXPECT_EQ(material("Kd spectral tin.rfl 1").base_color, Material().base_color);
    EXPECT_THAT(warnings.texts, ElementsAre(HasSubstr("Kd spectral")));
}

TEST_F(Obj, MapsAreLeftOutWithoutCoordinates) {
    write_png("in/black.png", {0, 0, 0});
    folder.write("in/a.mtl", "newmtl paint\nKd 1 0 0\nmap_Kd black.png\nmap_d black.png");
    testing::Warnings warnings;
    const Material paint = load("mtllib a.mtl\nusemtl paint\n" + corners + "f 1 2 3").materials[1];
    EXPECT_TRUE(paint.textures.empty());
    EXPECT_EQ(paint.alpha_mode, AlphaMode::opaque);
    EXPECT_THAT(warnings.texts, ElementsAre(HasSubstr("no texture coordinates")));
}

TEST_F(Obj, ABareUsemtlEndsTheMaterialAndFoIsAFace) {
    folder.write("in/a.mtl", "newmtl paint");
    EXPECT_EQ(load(painted + "usemtl\nf 3 2 1").materials.at(1).name, "default");
    EXPECT_EQ(primitive(corners + "fo 1 2 3").triangles.size(), 1);
}

TEST_F(Obj, AnImageOfTwoGibibytesIsRefusedUnread) {
    std::filesystem::resize_file(folder.write("in/a.png", ""), std::uint64_t{2} << 30U);
    EXPECT_THAT([&] { material("map_Kd a.png"); },
                ThrowsMessage<InputError>(HasSubstr("the limit is 2147483647")));
}

TEST_F(Obj, MapOptionsMayBeShortOrFollowTheName) {
    write_png("in/flat.png", {128, 128, 255});
    const Material paint = material("map_kd -s 2 4 flat.png\nbump flat.png -bm 0.5");
    EXPECT_EQ(paint.textures.at(TextureSlot::base_color).transform[1].y, 4.0F);
    EXPECT_EQ(paint.normal_scale, 0.5F);
}

TEST_F(Obj, AMapsNameMayStartWithANumberAfterAnOption) {
    write_png("in/2 wall.png", {128, 128, 255});
    const Material paint = material("map_Kd -mm 0 1 2 wall.png\nmap_Bump -bm 0.5 2 wall.png");
    EXPECT_EQ(paint.textures.size(), 2U);
    EXPECT_EQ(paint.normal_scale, 0.5F);
    EXPECT_THAT([&] { std::ignore = material("bump -bm 0,5 2 wall.png"); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("with a point")));
}

TEST_F(Obj, AMaterialMayBeUsedBeforeItsLibraryIsNamed) {
    folder.write("in/a.mtl", "newmtl paint\nKd 1 0 0");
    EXPECT_EQ(load("usemtl paint\n" + corners + "f 1 2 3\nmtllib a.mtl").materials.at(1).base_color,
              glm::vec3(1, 0, 0));
}

/// It is read in pieces, which each lack the vertices, the material and the lines before them.
TEST_F(Obj, ALongFileIsReadAsAWhole) {
    constexpr int count = 30'000;
    folder.write("in/a.mtl", "newmtl paint");
    std::string text = "mtllib a.mtl\nusemtl paint\ns 1\nv 0 -1 0\n";
    for (int face = 0; face < count; ++face) {
        text += fmt::format("v {0} \\\n0 \\ \r\n0\nv {0} 1 0\nf \\\n-1 -{1} \\\n-2\n", face + 1,
                            3 + (2 * face));
    }
    const Snapshot world = load(text);
    ASSERT_EQ(world.meshes.at(0).mesh->primitives.size(), 1);
    const Primitive& read = world.meshes.at(0).mesh->primitives.front();
    std::vector<float> wanted;
    for (int face = 0; face < count; ++face) {
        wanted.push_back(static_cast<float>(face + 1) / 2.0F);
    }
    EXPECT_TRUE(std::ranges::equal(areas(read), wanted, [](float area, float other) {
        return std::abs(area - other) <= 1e-2F * other;
    }));
    EXPECT_THAT(read.normals, AllOf(::testing::SizeIs(1 + (2 * count)), Each(glm::vec3(0, 0, 1))));
    EXPECT_THAT([&] { load(text + "f 1 2 -60002\n" + text + "v"); },
                ThrowsMessage<InputError>(HasSubstr("line 210005: the v index -60002")));
}

TEST_F(Obj, ASpiralIsCutWithinItsOutline) {
    constexpr int count = 1000;
    std::string text;
    std::string face = "f";
    for (int corner = 0; corner < 2 * count; ++corner) {
        const double angle = 0.3 * std::min(corner, (2 * count) - 1 - corner);
        const double radius = angle + (corner < count ? 4.0 : 2.0);
        text += fmt::format("v {} {} 0\n", radius * std::cos(angle), radius * std::sin(angle));
        face += fmt::format(" {}", corner + 1);
    }
    EXPECT_THAT(areas(primitive(text + face)),
                AllOf(::testing::SizeIs((2 * count) - 2), Each(::testing::Ge(0.0F))));
}

TEST_F(Obj, NamesWhatIsWrong) {
    for (const auto& bad : std::vector<std::pair<std::string, std::string>>{
             {corners + "f 1 2 4", "v index 4 is out of range"},
             {corners + "f 1 2 -4", "line 4: the v index -4"},
             {corners + "f 0 1 2", "line 4: the v index 0"},
             {corners + "f 1/1 2/1 3/1", "vt index 1"},
             {corners + "f 1 2 x", "\"x\" is not an index"},
             {"v 0 nan 0", "line 1: \"nan\" is not a finite number"},
             {"v 0 1e39 0", "1e39"},
             {"v 0,5 0 0", "\"0,5\" is not a finite number; write decimals with a point"},
             {"v 0 1", "needs 3"},
             {corners, "no faces"},
             {"", "no faces"},
             {"<html>Not found</html>", "no faces"},
             {corners + "f 1 2 3/1/1/1", "is not an index"},
             {painted, "\"a.mtl\" is missing"}}) {
        EXPECT_THAT([&] { load(bad.first); },
                    ThrowsMessage<InputError>(AllOf(HasSubstr("a.obj: "), HasSubstr(bad.second))));
    }
    folder.write("in/broken.png", "text");
    for (const std::string name : {"missing.png", "broken.png"}) {
        EXPECT_THAT([&] { material("map_Kd " + name); },
                    ThrowsMessage<InputError>(AllOf(HasSubstr("a.mtl: "), HasSubstr(name))));
    }
}

TEST_F(Obj, LeavesItsFolderOnlyWhenAllowed) {
    write_png("outside.png", {1, 2, 3});
    const std::string map = "map_Kd ../outside.png";
    EXPECT_THAT([&] { material(map); }, ThrowsMessage<InputError>(HasSubstr("is outside")));
    EXPECT_EQ(load_painted(map, {.allow_outside_files = true}).textures.size(), 1);
}

TEST(ObjCorpus, TheCornellBoxesAreRoomsLitByTheirLamps) {
    const auto corpus = testing::corpus_folder();
    if (!corpus) {
        GTEST_SKIP() << "LUXEL_CORPUS is not set";
    }
    for (const auto& [name, triangles] :
         {std::pair{"Original", 36}, {"Sphere", 2188}, {"Water", 7088}}) {
        const Snapshot box =
            io::load_scene(std::array{*corpus / fmt::format("obj/CornellBox-{}.obj", name)}, {});
        EXPECT_EQ(take_census(box).triangles, triangles);
        EXPECT_EQ(take_census(box).emissive_triangles, 2);
        EXPECT_FALSE(box.environment.sun) << name;
    }
}

} // namespace
} // namespace luxel::scene
