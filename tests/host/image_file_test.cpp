#include "luxel/error.hpp"
#include "luxel/image_file.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cmath>

namespace luxel {
namespace {

using namespace std::string_view_literals;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using ::testing::ThrowsMessage;

/// Values that half floats cannot hold, all different.
Image ramp(std::uint32_t channels) {
    Image image(5, 37, channels);
    for (std::size_t i = 0; i < image.values.size(); ++i) {
        image.values[i] = (static_cast<float>(i) * 1000.001F) - 7.0F;
    }
    return image;
}

void expect_same(const Image& actual, const Image& expected) {
    EXPECT_EQ(actual.width, expected.width);
    EXPECT_EQ(actual.channels, expected.channels);
    EXPECT_EQ(actual.values, expected.values);
}

class ImageFile : public ::testing::Test {
protected:
    Image read(const std::string& name, std::string_view bytes, std::string_view layer = {}) {
        return read_image(folder_.write(name, bytes), layer);
    }

    void expect_refused(const std::string& name, std::string_view bytes, const std::string& cause) {
        EXPECT_THAT([&] { read(name, bytes); },
                    ThrowsMessage<InputError>(AllOf(HasSubstr(name), HasSubstr(cause))));
    }

private:
    testing::ScratchFolder folder_;
};

TEST_F(ImageFile, KnowsFormatsByExtensionInAnyCase) {
    EXPECT_EQ(image_format("a.b/Picture.PNG"), ImageFormat::png);
    EXPECT_EQ(image_format("a.Exr"), ImageFormat::exr);
    EXPECT_EQ(image_format("a.pfm"), ImageFormat::pfm);
    EXPECT_THROW((void)image_format("a.jpg"), InputError);
    EXPECT_THROW((void)image_format("png"), InputError);
}

TEST_F(ImageFile, PfmKeepsEveryBit) {
    for (const std::uint32_t channels : {1U, 3U}) {
        expect_same(read("a.pfm", encode_pfm(ramp(channels))), ramp(channels));
    }
}

TEST_F(ImageFile, PfmStoresTheBottomRowFirst) {
    Image image(1, 2, 1);
    image.values = {1.0F, 2.0F};
    EXPECT_EQ(encode_pfm(image), "Pf\n1 2\n-1.0\n\0\0\0\x40\0\0\x80\x3f"sv);
}

TEST_F(ImageFile, ReadsBigEndianPfmWithWindowsLineEnds) {
    EXPECT_THAT(read("a.pfm", "Pf\r\n1 2\r\n1.0\r\n\x40\0\0\0\x3f\x80\0\0"sv).values,
                ElementsAre(1.0F, 2.0F));
}

TEST_F(ImageFile, ReadsPfmWhoseFirstByteLooksLikeWhitespace) {
    EXPECT_THAT(read("a.pfm", "Pf\n1 1\n-1\n\n\0\x80\x3f"sv).values, ElementsAre(0x1.000014p0F));
}

TEST_F(ImageFile, ExrKeepsEveryBitOfEveryLayer) {
    Image normal = ramp(3);
    std::ranges::reverse(normal.values);
    const std::string bytes =
        encode_exr(std::array{ImageLayer{.image = ramp(3)},
                              ImageLayer{.name = "normal", .channel_names = "XYZ", .image = normal},
                              ImageLayer{.name = "depth", .channel_names = "Z", .image = ramp(1)}});
    expect_same(read("a.exr", bytes), ramp(3));
    expect_same(read("a.exr", bytes, "normal"), normal);
    expect_same(read("a.exr", bytes, "depth"), ramp(1));
    EXPECT_THAT([&] { read("a.exr", bytes, "albedo"); },
                ThrowsMessage<InputError>(HasSubstr("no layer 'albedo'")));
}

TEST_F(ImageFile, ReadsAnotherProgramsExr) {
    const auto corpus = testing::corpus_folder();
    if (!corpus) {
        GTEST_SKIP() << "LUXEL_CORPUS is not set";
    }
    const Image image = read_image(*corpus / "env/OrientationLatLong.exr");
    EXPECT_EQ(image.width, 2 * image.height);
    EXPECT_EQ(image.channels, 3U);
    EXPECT_GT(std::ranges::max(image.values), 0.5F);
}

TEST_F(ImageFile, PngComesBackAsLinearLight) {
    // Noise, and enough of it to need several data chunks.
    DisplayImage picture(701, 600, 3);
    std::vector<float> expected;
    std::uint32_t state = 1;
    for (std::uint8_t& value : picture.values) {
        state = (state * 1664525U) + 1013904223U;
        value = static_cast<std::uint8_t>(state >> 24U);
        const float encoded = static_cast<float>(value) / 255.0F;
        expected.push_back(encoded <= 0.04045F ? encoded / 12.92F
                                               : std::pow((encoded + 0.055F) / 1.055F, 2.4F));
    }
    const Image image = read("a.png", encode_png(picture));
    EXPECT_EQ(image.width, picture.width);
    EXPECT_THAT(image.values, Pointwise(FloatNear(1e-5F), expected));
}

TEST_F(ImageFile, RefusesFilesThatAreCutShort) {
    const auto half_of = [](const std::string& bytes) { return bytes.substr(0, bytes.size() / 2); };
    expect_refused("a.pfm", half_of(encode_pfm(ramp(3))), "cut short");
    expect_refused("a.png", half_of(encode_png(DisplayImage(64, 64, 3))), "cut short");
    expect_refused("a.exr", half_of(encode_exr(std::array{ImageLayer{.image = ramp(3)}})), "EXR");
}

TEST_F(ImageFile, RefusesOtherContentsAndLyingSizes) {
    for (const std::string_view bytes : {""sv, "plain text"sv}) {
        expect_refused("a.pfm", bytes, "not a PFM");
        expect_refused("a.png", bytes, "not a PNG");
        expect_refused("a.exr", bytes, "EXR");
    }
    expect_refused("a.pfm", "PF\n-1 4\n-1\n", "each side");
    expect_refused("a.pfm", "PF\n4000000000 4000000000\n-1\n", "each side");
    expect_refused("a.pfm", "PF\n30000 30000\n-1\n", "cut short");
    EXPECT_THAT([] { (void)read_image("missing.pfm"); },
                ThrowsMessage<InputError>(HasSubstr("missing.pfm: cannot read")));
}

} // namespace
} // namespace luxel
