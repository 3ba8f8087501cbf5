#include "io/image_decoders.hpp"
#include "io/inflated_size.hpp"
#include "io/jpeg_tables.hpp"
#include "io/stb_limit.hpp"
#include "io/texture_decoding.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"
#include "scene/mip_chain.hpp"
#include "support/gltf_writer.hpp"

#include <dlfcn.h>
#include <gmock/gmock.h>
#include <zlib.h>

#include <random>

namespace luxel::testing {
namespace {

using namespace std::string_view_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Saved by Pillow. Each is one texel wide and two high.
/// Sixteen-bit grey: 0x1234 above 0xffff.
constexpr std::string_view grey_png =
    "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x01\x00\x00"
    "\x00\x02\x10\x00\x00\x00\x00\xec\x7a\x35\xb8\x00\x00\x00\x0e\x49\x44\x41\x54\x78\x9c\x63"
    "\x10\x32\x61\xf8\xff\x1f\x00\x04\x2d\x02\x45\xc9\xa2\x49\xad\x00\x00\x00\x00\x49\x45\x4e"
    "\x44\xae\x42\x60\x82"sv;
/// Lossless: (10, 20, 30, 40) above (50, 60, 70, 255).
constexpr std::string_view webp =
    "\x52\x49\x46\x46\x24\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x4c\x17\x00\x00\x00\x2f\x00"
    "\x40\x00\x10\x0f\x70\x0a\x94\x2b\xa0\xdc\x03\xe5\x28\xd7\x01\x8f\x09\x88\xe8\x7f\x08\x00"sv;

TEST(TextureDecoding, EveryFormatBecomesRgbaFromTheTop) {
    EXPECT_THAT(io::decode_texture(grey_png).texels,
                ElementsAre(0x12, 0x12, 0x12, 255, 255, 255, 255, 255));
    const scene::Texture texture = io::decode_texture(webp);
    EXPECT_EQ(texture.width, 1);
    EXPECT_EQ(texture.height, 2);
    EXPECT_THAT(texture.texels, ElementsAre(10, 20, 30, 40, 50, 60, 70, 255));
    EXPECT_EQ(io::count_texels(webp), 2);
}

/// The image, under a header that starts with `claim`: width, height, bits in
/// a channel and colour type. stb reads no checksum.
std::string png_claiming(std::string_view claim, const DisplayImage& image) {
    constexpr std::size_t claim_at = 16;
    return encode_png(image).replace(claim_at, claim.size(), claim);
}

TEST(TextureDecoding, APngThatInflatesToFarMoreThanItsPixelsIsRefused) {
    const std::string png = png_claiming("\0\0\0\x08\0\0\0\x08"sv, DisplayImage(2048, 2048, 3));
    const auto is_refused = ThrowsMessage<InputError>(HasSubstr("inflates to far more"));
    EXPECT_THAT([&] { std::ignore = io::decode_texture(png); }, is_refused);
    EXPECT_THAT([&] { std::ignore = io::decode_png(png); }, is_refused);
}

TEST(TextureDecoding, WhatAPngMayInflateToGoesByItsDepth) {
    const std::string png =
        png_claiming("\0\0\x08\0\0\0\x08\0\x01\0"sv, DisplayImage(2048, 2048, 3));
    EXPECT_THAT([&] { std::ignore = io::decode_texture(png); },
                ThrowsMessage<InputError>(HasSubstr("inflates to far more")));
}

TEST(TextureDecoding, ALargePngIsMeasuredBeforeStbHoldsIt) {
    const std::string png = encode_png(DisplayImage(8500, 8500, 3));
    EXPECT_NO_THROW(io::StbLimit{png});
    std::string shorter = png;
    shorter.replace(20, 4, "\0\0\x20\xD0"sv); // 8,400 rows.
    for (const std::size_t padding : {0U, 16U << 20U}) {
        shorter.append(padding, '\0');
        EXPECT_THAT([&] { io::StbLimit{shorter}; },
                    ThrowsMessage<InputError>(HasSubstr("inflates to far more")));
    }
}

/// Bytes of very unlike frequencies, among copies of every length and distance.
std::string deflatable_bytes(std::size_t size, std::mt19937& random) {
    std::string bytes(1, 'a');
    while (bytes.size() < size) {
        if (random() % 32 == 0) {
            const std::size_t distance = 1 + (random() % (1U << (random() % 16)) % bytes.size());
            bytes += bytes.substr(bytes.size() - distance, random() % 300);
        } else {
            bytes += static_cast<char>(std::geometric_distribution(0.2)(random));
        }
    }
    return bytes.substr(0, size);
}

std::string deflated(std::string bytes, int level, int strategy) {
    std::string packed((2 * bytes.size()) + 64, '\0');
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size()),
                    .next_out = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_out = static_cast<uInt>(packed.size())};
    deflateInit2(&stream, level, Z_DEFLATED, MAX_WBITS, 8, strategy);
    EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return packed.substr(0, stream.total_out);
}

TEST(InflatedSize, IsWhatZlibWasGivenHoweverTheStreamIsCut) {
    std::mt19937 random(1);
    for (const std::size_t size : {0U, 1U, 300U, 400'000U}) {
        const std::string bytes = deflatable_bytes(size, random);
        for (const auto& [level, strategy] : {std::pair(0, Z_DEFAULT_STRATEGY),
                                              {1, Z_DEFAULT_STRATEGY},
                                              {9, Z_DEFAULT_STRATEGY},
                                              {6, Z_FIXED},
                                              {6, Z_HUFFMAN_ONLY}}) {
            const std::string packed = deflated(bytes, level, strategy);
            std::vector<std::string_view> pieces;
            for (std::string_view rest = packed; !rest.empty();
                 rest.remove_prefix(pieces.back().size())) {
                pieces.push_back(rest.substr(0, random() % 12));
            }
            EXPECT_EQ(io::inflated_size(pieces), size) << level << ' ' << strategy;
            pieces.resize(pieces.size() / 2);
            EXPECT_LE(io::inflated_size(pieces), size);
        }
    }
}

TEST(InflatedSize, OfADamagedStreamIsWithinWhatDeflateCanGive) {
    std::mt19937 random(2);
    const std::string sound = deflated(deflatable_bytes(3000, random), 9, Z_DEFAULT_STRATEGY);
    for (std::size_t bit = 0; bit < 8 * sound.size(); ++bit) {
        std::string damaged = sound;
        damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << (bit % 8)));
        EXPECT_LE(io::inflated_size(std::array{std::string_view(damaged)}), 1032 * sound.size());
    }
}

TEST(TextureDecoding, APngThatIsTooLargeForStbIsToldSo) {
    const DisplayImage image(4096, 1024, 3);
    EXPECT_THAT(
        [&] { std::ignore = io::count_texels(png_claiming("\0\0\x80\0\0\0\x40\0"sv, image)); },
        ThrowsMessage<InputError>(HasSubstr("32768x16384; a side must be")));
    EXPECT_THAT(
        [&] {
            std::ignore = io::decode_texture(png_claiming("\0\0\x40\0\0\0\x40\0\x10\6"sv, image));
        },
        ThrowsMessage<InputError>(HasSubstr("2 GiB")));
}

TEST(TextureDecoding, AHostsSettingsOfStbChangeNothing) {
    const auto flip =
        reinterpret_cast<void (*)(int)>(dlsym(RTLD_DEFAULT, "stbi_set_flip_vertically_on_load"));
    ASSERT_NE(flip, nullptr);
    flip(1);
    EXPECT_EQ(io::decode_texture(grey_png).texels.front(), 0x12);
    flip(0);
}

TEST(TextureDecoding, DamagedAndOversizedImagesAreRefused) {
    EXPECT_THROW(std::ignore = io::decode_texture(""), InputError);
    EXPECT_THROW(std::ignore = io::decode_texture(webp.substr(0, webp.size() - 8)), InputError);
    EXPECT_THAT([] { std::ignore = io::count_texels(png_of(std::vector(16385, glm::ivec4(0)))); },
                ThrowsMessage<InputError>(HasSubstr("16385x1")));
}

TEST(TextureDecoding, ACutHdrImageIsRefused) {
    constexpr std::string_view cut =
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 16\n\x02\x02\x00\x10\x88\x40"sv;
    EXPECT_THAT([&] { std::ignore = io::decode_texture(cut); },
                ThrowsMessage<InputError>(HasSubstr("not a texture")));
}

TEST(TextureDecoding, SixteenBitPnmKeepsItsHighBytes) {
    EXPECT_THAT(io::decode_texture("P5 2 1 65535\n\x12\x34\xfe\x01").texels,
                ElementsAre(0x12, 0x12, 0x12, 255, 0xfe, 0xfe, 0xfe, 255));
    EXPECT_THAT(io::decode_texture("P6 1 1 65535\n\x12\x34\x56\x78\x9a\xbc").texels,
                ElementsAre(0x12, 0x56, 0x9a, 255));
    // The header alone, which made stb read past its buffer.
    EXPECT_THAT(io::decode_texture("P5 2 1 551").texels, ElementsAre(0, 0, 0, 255, 0, 0, 0, 255));
}

TEST(TextureDecoding, APnmHeaderSaysWhatIsWhite) {
    EXPECT_THAT(io::decode_texture("P5\n# 10 bits\n2 1\n1023\n\x03\xff\x01\x01").texels,
                ElementsAre(255, 255, 255, 255, 64, 64, 64, 255));
    EXPECT_THAT(io::decode_texture("P6 1 1 15\n\x0f\x05\x01").texels,
                ElementsAre(255, 85, 17, 255));
    EXPECT_THAT(io::decode_texture("P6 1 1 255\n\xff\xfe\x01").texels,
                ElementsAre(255, 254, 1, 255));
}

TEST(TextureDecoding, AnUncompressedImageThatIsCutShortIsRefused) {
    for (const std::string_view header :
         {"P5 32 32 255\n"sv, "\0\0\3\0\0\0\0\0\0\0\0\0\x20\0\x20\0\x08\0"sv}) {
        const std::string whole = std::string(header) + std::string(1024, 'a');
        EXPECT_EQ(io::decode_texture(whole).texels.at(4092), 'a');
        EXPECT_THAT([&] { std::ignore = io::decode_texture(whole.substr(0, 512)); },
                    ThrowsMessage<InputError>(HasSubstr("cut short")));
    }
    EXPECT_THROW(std::ignore = io::count_texels("P5 16384 16384 255\n"), InputError);
}

TEST(TextureDecoding, ATgaThatStartsAsBareWebpDataDoesIsATga) {
    // A label of 47 bytes, and one grey texel.
    const std::string tga =
        std::string("\x2F\0\3\0\0\0\0\0\0\0\0\0\1\0\1\0\x08\0"sv) + std::string(48, 'a');
    EXPECT_THAT(io::decode_texture(tga).texels, ElementsAre('a', 'a', 'a', 255));
}

TEST(TextureDecoding, AJpegScanNeedsItsTables) {
    // One grey texel, from tables of one code each.
    const std::string start = std::string("\xFF\xD8\xFF\xDB\0\x43\0"sv) + std::string(64, '\1') +
                              std::string("\xFF\xC0\0\x0B\x08\0\1\0\1\1\1\x11\0"sv);
    const auto table = [](char number) {
        return std::string("\xFF\xC4\0\x14"sv) + number + '\1' + std::string(16, '\0');
    };
    const std::string scan("\xFF\xDA\0\x08\1\1\0\0\x3F\0\x3F\xFF\xD9"sv);
    EXPECT_THAT(io::decode_texture(start + table(0) + table(16) + scan).texels,
                ElementsAre(128, 128, 128, 255));
    EXPECT_TRUE(io::JpegTables::are_sound(start + table(0) + table(16) + scan));
    EXPECT_FALSE(io::JpegTables::are_sound(start + table(0) + table(17) + scan));
    EXPECT_THROW(std::ignore = io::decode_texture(start + table(0) + scan), InputError);
}

TEST(MipChain, AveragesLightAndKeepsTheMeanOfOddSizes) {
    const scene::Texture pair{2, 1, {0, 0, 10, 0, 255, 0, 10, 255}};
    EXPECT_THAT(scene::smaller_levels(pair, true).at(0).texels, ElementsAre(188, 0, 10, 128));
    scene::Texture odd{5, 3, std::vector<std::uint8_t>(60)};
    odd.texels[8] = 240;
    odd.texels[57] = 240;
    const std::vector<scene::Texture> levels = scene::smaller_levels(odd, false);
    ASSERT_EQ(levels.size(), 2);
    EXPECT_THAT(levels[0].texels, ElementsAre(16, 0, 0, 0, 16, 32, 0, 0));
    EXPECT_THAT(levels[1].texels, ElementsAre(16, 16, 0, 0));
    for (int value = 0; value < 256; ++value) {
        const scene::Texture flat{3, 3, std::vector(36, static_cast<std::uint8_t>(value))};
        EXPECT_THAT(scene::smaller_levels(flat, true).at(0).texels, ::testing::Each(value));
    }
}

} // namespace
} // namespace luxel::testing
