#include "luxel/sky_file.hpp"

#include "luxel/error.hpp"
#include "luxel/image_file.hpp"
#include "luxel/settings.hpp"
#include "support/files.hpp"

#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <limits>

namespace luxel {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using ::testing::ThrowsMessage;

constexpr float infinity = std::numeric_limits<float>::infinity();

/// Eight texels of (1, 0.5, 0.25), as one run for each channel, in each of four rows.
std::string small_hdr() {
    std::string bytes = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 8\n";
    for (int row = 0; row < 4; ++row) {
        bytes += "\x02\x02\x00\x08\x88\x80\x88\x40\x88\x20\x88\x81"s;
    }
    return bytes;
}

TEST(SkyFile, ReadsRadianceFiles) {
    const testing::ScratchFolder folder;
    const Sky sky = read_sky(folder.write("a.HDR", small_hdr()));
    EXPECT_EQ(sky.model, SkyModel::image);
    ASSERT_EQ(std::pair(sky.image->width, sky.image->height), std::pair(8U, 4U));
    EXPECT_THAT(std::vector(sky.image->values.end() - 3, sky.image->values.end()),
                ElementsAre(1.0F, 0.5F, 0.25F));
}

TEST(SkyFile, RefusesAFileCutAnywhere) {
    const testing::ScratchFolder folder;
    for (std::size_t size = 0; size < small_hdr().size(); ++size) {
        EXPECT_THAT([&] { return read_sky(folder.write("a.hdr", small_hdr().substr(0, size))); },
                    ThrowsMessage<InputError>(HasSubstr("a.hdr: ")))
            << size;
    }
}

/// Has a white texel and a red one, in half floats.
Sky read_two_texels(const Imf::Header& header) {
    const testing::ScratchFolder folder;
    const std::filesystem::path file = folder.write("a.exr", "");
    {
        const std::array<Imf::Rgba, 2> texels{{{1.0F, 1.0F, 1.0F}, {0.5F, 0.25F, 0.25F}}};
        Imf::RgbaOutputFile output(file.c_str(), header);
        output.setFrameBuffer(texels.data(), 1, texels.size());
        output.writePixels(1);
    }
    return read_sky(file);
}

TEST(SkyFile, AcesColoursBecomeRec709) {
    Imf::Header header(2, 1);
    Imf::addChromaticities(
        header, {{0.713F, 0.293F}, {0.165F, 0.83F}, {0.128F, 0.044F}, {0.32168F, 0.33767F}});
    // ACEScg's red is (1.7051, -0.1303, -0.0240) there.
    EXPECT_THAT(read_two_texels(header).image->values,
                Pointwise(FloatNear(1e-3F), {1.0F, 1.0F, 1.0F, 0.6763F, 0.2174F, 0.2440F}));
    Imf::addChromaticities(header, {});
    EXPECT_THAT(read_two_texels(header).image->values, ElementsAre(1, 1, 1, 0.5, 0.25, 0.25));
    Imf::addChromaticities(header, {{0, 0}, {0, 0}, {0, 0}, {0, 0}});
    EXPECT_THROW(read_two_texels(header), InputError);
}

TEST(SkyFile, ACroppedImageOrACubeIsNotStretchedOverTheSky) {
    Imf::Header header(8, 4, Imath::Box2i({0, 0}, {1, 0}));
    EXPECT_THAT([&] { read_two_texels(header); }, ThrowsMessage<InputError>(HasSubstr("cropping")));
    Imf::addEnvmap(header, Imf::ENVMAP_CUBE);
    EXPECT_THAT([&] { read_two_texels(header); }, ThrowsMessage<InputError>(HasSubstr("cube map")));
    Imf::addEnvmap(header, Imf::ENVMAP_LATLONG);
    EXPECT_EQ(read_two_texels(header).image->width, 2);
}

TEST(SkyFile, AHeadersEmptyClaimsTakeLittleMemory) {
    // 1.6 GB of texels, with a line of nonsense for each offset.
    std::string bytes = encode_exr(std::array{ImageLayer{.image = Image(2, 1, 3)}});
    for (const std::string& window : {"dataWindow\0box2i\0"s, "displayWindow\0box2i\0"s}) {
        bytes.replace(bytes.find(window) + window.size() + 12, 8, "\xFF\x3F\0\0\xFF\x1F\0\0"s);
    }
    bytes += std::string(8192, '\1');
    // Two gigabytes of text, in the open and within an attribute that claims more than it reads.
    const std::string start = bytes.substr(0, 8);
    const std::string text = "a\0string\0\xF0\xFF\xFF\x7F"s;
    const auto peak_kilobytes = [] {
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        return usage.ru_maxrss;
    };
    const auto before = peak_kilobytes();
    const testing::ScratchFolder folder;
    for (const std::string& file :
         {bytes, start + text, start + "b\0int\0\x11\0\0\0...."s + text + bytes.substr(8)}) {
        EXPECT_THROW(std::ignore = read_sky(folder.write("a.exr", file)), InputError);
    }
    EXPECT_LT(peak_kilobytes() - before, 500'000);
}

TEST(SkyFile, ReadsAnImageOfSeveralBands) {
    Image image(32768, 260, 3);
    image.at(5, 255) = 1.0F;
    image.at(6, 256) = 2.0F;
    image.values.back() = 3.0F;
    const testing::ScratchFolder folder;
    const Sky sky =
        read_sky(folder.write("a.exr", encode_exr(std::array{ImageLayer{.image = image}})));
    EXPECT_TRUE(sky.image->values == image.values);
}

TEST(SkyFile, RepairsValuesThatAreNoLight) {
    const testing::ScratchFolder folder;
    Image image(2, 1, 3);
    image.values = {-1.0F, std::numeric_limits<float>::quiet_NaN(), infinity, -infinity, 7.0F,
                    2.0F};
    EXPECT_THAT(read_sky(folder.write("a.exr", encode_exr(std::array{ImageLayer{.image = image}})))
                    .image->values,
                ElementsAre(0, 0, 7, 0, 7, 2));
}

TEST(SkyFile, OneChannelIsGrey) {
    const testing::ScratchFolder folder;
    Image image(2, 1, 1);
    image.values = {1.0F, 2.0F};
    EXPECT_THAT(read_sky(folder.write("a.pfm", encode_pfm(image))).image->values,
                ElementsAre(1, 1, 1, 2, 2, 2));
}

TEST(SkyFile, ValidationCoversTheImageAndTheLens) {
    auto negative = std::make_shared<Image>(2, 1, 3);
    negative->at(1, 0) = -1.0F;
    for (const Sky& sky :
         {Sky{.model = SkyModel::image}, Sky{.model = SkyModel::image, .image = negative},
          Sky{.rotation_degrees = infinity}}) {
        EXPECT_THROW(validate({.environment = {.sky = sky}}), InputError);
    }
    EXPECT_THROW(validate({.camera = {.aperture_radius = -1.0}}), InputError);
    EXPECT_THROW(validate({.camera = {.focus_distance = infinity}}), InputError);
}

TEST(SkyCorpus, KeepsPeaksAboveAHalfFloatAndReadsTiles) {
    const auto corpus = testing::corpus_folder();
    if (!corpus) {
        GTEST_SKIP() << "LUXEL_CORPUS is not set";
    }
    EXPECT_EQ(std::ranges::max(read_sky(*corpus / "env/narrow_moonlit_road_1k.hdr").image->values),
              89088.0F);
    const Sky tiled = read_sky(*corpus / "env/OrientationLatLong.exr");
    EXPECT_EQ(tiled.image->width, 1024);
    EXPECT_GT(std::ranges::max(tiled.image->values), 0.0F);
}

} // namespace
} // namespace luxel
