#include "luxel/sky_file.hpp"

#include "luxel/error.hpp"
#include "luxel/image_file.hpp"
#include "luxel/settings.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

#include <limits>

namespace luxel {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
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
