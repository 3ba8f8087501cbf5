// Files as people and their tools save them, in every format.

#include "io/load.hpp"
#include "io/save/draft.hpp"
#include "luxel/image_file.hpp"
#include "luxel/sky_file.hpp"
#include "scene/census.hpp"
#include "support/files.hpp"
#include "support/gltf_writer.hpp"
#include "support/nbt_writer.hpp"
#include "support/scoped_variable.hpp"
#include "support/vox_writer.hpp"

#include <gmock/gmock.h>

#include <clocale>
#include <cmath>
#include <cstdlib>
#include <locale>

namespace luxel::testing {
namespace {

const std::string byte_order_mark = "\xEF\xBB\xBF";

GltfWriter half_triangle() {
    return GltfWriter().triangle().mesh().node("'mesh':0,\n'scale':[0.5,0.5,0.5]");
}

/// Everything in these reaches 0.5 m along X.
class OrdinaryFiles : public ::testing::Test {
protected:
    OrdinaryFiles() {
        folder.write("été 1/côté/a b.bin", half_triangle().buffer());
        folder.write("été 1/côté/a  b.MTL", "newmtl paint\r\nKd 0.5 0.5 0.5\r\n");
        folder.write("été 1/côté/a b.GLB", half_triangle().glb());
    }

    scene::Snapshot load(const std::string& extension, const std::string& bytes) const {
        return io::load_scene(std::array{folder.write("été 1/ça va." + extension, bytes)}, {});
    }
    void expect_read(const std::string& extension, const std::string& bytes) const {
        EXPECT_NEAR(load(extension, bytes).bounds().max.x, 0.5, 1e-9) << extension;
    }

    scene::Material stone_from(const std::string& table) const {
        return io::load_scene(std::array{folder.write("a.schem", blocks)},
                              {.block_table = folder.write("été 1/mes blocs.JSON", table)})
            .materials.at(1);
    }

    ScratchFolder folder;
    std::string stone_table = R"({"stone": {"roughness": 0.5}})";
    std::map<std::string, std::string> texts{
        {"GLTF", half_triangle().gltf("c%C3%B4t%C3%A9\\\\a%20b.bin")},
        {"OBJ", "mtllib côté\\a  b.MTL\nusemtl paint\nv 0 0 0\nv 0.5 0 0\nv 0 1 0\nf 1 2 3\n"},
        {"JSON", "{\"version\": 1, // One.\n\"assets\": [{\"file\": \"côté/a b.GLB\", "
                 "\"translation\": [0.0, 0.5, 0]}]}\n"}};
    std::string blocks = nbt::sponge(2, {5, 1, 1}, {{0, "stone"}}, {0, 0, 0, 0, 0});
    std::map<std::string, std::string> binaries{
        {"VOX", VoxWriter()
                    .solid_model({10, 1, 1})
                    .material(1, {{"_type", "_emit"}, {"_emit", "0.5"}})
                    .bytes()},
        {"GLB", half_triangle().glb()},
        {"SCHEM", nbt::gzip(blocks)},
        {"SCHEMATIC", blocks},
        {"LITEMATIC", nbt::gzip(nbt::litematic(
                          nbt::region("a", {0, 0, 0}, {5, 1, 1}, {"stone"}, {0, 0, 0, 0, 0})))}};
};

TEST_F(OrdinaryFiles, TextMayHaveAByteOrderMarkAndAnyLineEnding) {
    for (const auto& [extension, text] : texts) {
        for (const std::string ending : {"\n", "\r\n", "\r"}) {
            std::string saved = byte_order_mark;
            for (const char letter : text) {
                saved += letter == '\n' ? ending : std::string(1, letter);
            }
            expect_read(extension, saved);
        }
    }
}

std::string utf16_of(const std::string& text, bool is_big_endian) {
    std::string wide;
    for (const char16_t unit : u"\uFEFF" + std::filesystem::path(text).u16string()) {
        const auto low = static_cast<char>(unit);
        const auto high = static_cast<char>(unit >> 8U);
        wide += is_big_endian ? std::string{high, low} : std::string{low, high};
    }
    return wide;
}

TEST_F(OrdinaryFiles, TextMayBeUtf16) {
    for (const bool is_big_endian : {false, true}) {
        folder.write("été 1/côté/a  b.MTL", utf16_of("newmtl paint\r\nKd 1", is_big_endian));
        for (const auto& [extension, text] : texts) {
            expect_read(extension, utf16_of(text, is_big_endian));
        }
        EXPECT_EQ(stone_from(utf16_of(stone_table, is_big_endian)).roughness, 0.5F);
    }
    EXPECT_THAT([&] { return load("JSON", utf16_of(texts["JSON"], false) + "x"); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("UTF-16")));
}

TEST_F(OrdinaryFiles, TrailingBytesDoNoHarm) {
    for (const auto& [extension, text] : texts) {
        expect_read(extension, text + std::string(100, '\0'));
    }
    expect_read("OBJ", texts["OBJ"] + "f 3 2 1\x1A");
    for (const auto& [extension, bytes] : binaries) {
        expect_read(extension, bytes + "\r\n" + std::string(100, '\0'));
    }
}

TEST_F(OrdinaryFiles, SoMayATableOfBlocksAndAnMtlFile) {
    const std::string padding = "\r\n" + std::string(100, '\0');
    EXPECT_EQ(stone_from(byte_order_mark + stone_table + padding).roughness, 0.5F);
    folder.write("été 1/côté/a  b.MTL", byte_order_mark + "newmtl paint\rKd 0.25" + padding);
    EXPECT_EQ(load("OBJ", texts["OBJ"]).materials.at(1).base_color, glm::vec3(0.25F));
}

TEST_F(OrdinaryFiles, SkiesMayHaveTrailingBytesAndTexelsThatAreNoLight) {
    Image image(2, 1, 3);
    image.values = {-1.0F, NAN, INFINITY, 0.0F, 2.0F, 1.0F};
    for (const auto& [extension, bytes] : std::map<std::string, std::string>{
             {"PFM", encode_pfm(image)},
             {"EXR", encode_exr(std::array{ImageLayer{.image = image}})},
             {"HDR", "#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n" +
                         std::string{0, 0, 64, '\x83', 0, 64, 32, '\x83'}}}) {
        EXPECT_THAT(
            read_sky(folder.write("été 1/ciel bleu." + extension, bytes + "\r\n")).image->values,
            ::testing::ElementsAre(0, 0, 2, 0, 2, 1))
            << extension;
    }
}

TEST_F(OrdinaryFiles, EmptyModelsAreEmptyWorlds) {
    for (const auto& [extension, bytes] : std::map<std::string, std::string>{
             {"vox", VoxWriter().model({8, 8, 8}, {}).bytes()},
             {"gltf", R"({"asset": {"version": "2.0"}, "scenes": [{}]})"},
             {"glb", GltfWriter().node("'name':'empty'").glb()},
             {"obj", "# An exporter's note\nmtllib none.mtl\no Cube\n"},
             {"schem", nbt::sponge(2, {1, 1, 1}, {{0, "minecraft:air"}}, {0})},
             {"litematic", nbt::litematic("")},
             {"json", R"({"version": 1})"}}) {
        EXPECT_TRUE(load(extension, bytes).bounds().empty()) << extension;
    }
}

/// While one exists, C and C++ write decimals with a comma. Few systems have such a locale, so it
/// is compiled here.
class CommaLocale {
public:
    CommaLocale() {
        folder_.write("map", "CHARMAP\n<U002C> \\x2c\n<U002E> \\x2e\nEND CHARMAP\n");
        folder_.write(
            "source",
            "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
        const std::string place = folder_.path();
        std::ignore = std::system(
            ("cd '" + place + "' && localedef --quiet -c -f ./map -i ./source ./comma").c_str());
        const ScopedVariable locales("LOCPATH", place);
        std::locale::global(std::locale(before_, new Comma));
        std::ignore = std::setlocale(LC_NUMERIC, "comma");
    }
    CommaLocale(const CommaLocale&) = delete;
    CommaLocale& operator=(const CommaLocale&) = delete;
    ~CommaLocale() { std::locale::global(before_); }

private:
    struct Comma : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
    };

    ScratchFolder folder_;
    std::locale before_;
};

TEST_F(OrdinaryFiles, TheLocaleChangesNothingThatIsReadOrSaved) {
    const CommaLocale locale;
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    texts.merge(binaries);
    for (const auto& [extension, bytes] : texts) {
        expect_read(extension, bytes);
    }
    EXPECT_EQ(load("OBJ", texts["OBJ"]).materials.at(1).base_color, glm::vec3(0.5F));
    EXPECT_EQ(read_image(folder.write("sky.pfm", encode_pfm(Image(2, 1, 3)))).width, 2);
    EXPECT_EQ(load("JSON", texts["JSON"]).bounds().min.y, 0.5);
    EXPECT_EQ(stone_from(stone_table).roughness, 0.5F);
    const scene::Snapshot lamp = load("VOX", texts["VOX"]);
    EXPECT_FLOAT_EQ(lamp.materials.at(1).emission.r, 1.0F);
    for (const char* name : {"saved.vox", "saved.json"}) {
        io::save::draft(lamp, folder.path() / name, {}).write();
        const scene::Snapshot again = io::load_scene(std::array{folder.path() / name}, {});
        EXPECT_FLOAT_EQ(again.materials.at(1).emission.r, 1.0F);
        EXPECT_EQ(again.environment.ground.value().height, lamp.environment.ground.value().height);
    }
}

} // namespace
} // namespace luxel::testing
