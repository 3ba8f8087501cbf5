#include "luxel/error.hpp"
#include "luxel/image_file.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>
#include <stb_image.h>
#include <zlib.h>

#include <memory>
#include <numeric>
#include <span>

namespace luxel {
namespace {

using ::testing::ElementsAreArray;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

ImageLayer layer(std::string name, const std::string& channels, float first_value) {
    Image image(3, 2, static_cast<std::uint32_t>(channels.size()));
    std::iota(image.values.begin(), image.values.end(), first_value);
    return {std::move(name), channels, image};
}

TEST(LayeredImage, KeepsEveryLayerAndAttribute) {
    const std::vector layers{layer("", "RGB", 0.1F), layer("", "A", 100.0F),
                             layer("a.normal", "XYZ", 200.0F), layer("depth", "Z", 300.0F)};
    const ImageAttributes attributes{{"luxel.part", "0/4"},
                                     {"empty", ""},
                                     {std::string(255, 'n'), std::string("two\nlines\0é", 12)}};
    const testing::ScratchFolder folder;
    const std::string bytes = encode_exr(layers, attributes);
    const LayeredImage read = read_exr(folder.write("a.exr", bytes));
    EXPECT_EQ(read.attributes, attributes);
    ASSERT_EQ(read.layers.size(), layers.size());
    for (std::size_t index = 0; index < layers.size(); ++index) {
        EXPECT_EQ(read.layers[index].name, layers[index].name);
        EXPECT_EQ(read.layers[index].channel_names, layers[index].channel_names);
        EXPECT_EQ(read.layers[index].image.values, layers[index].image.values);
    }
    EXPECT_EQ(read_image(folder.path() / "a.exr").values, layers.front().image.values);
    EXPECT_THAT(
        [&] { std::ignore = read_exr(folder.write("cut.exr", bytes.substr(0, bytes.size() - 9))); },
        ThrowsMessage<InputError>(HasSubstr("cut.exr: ")));
}

TEST(LayeredImage, RefusesAttributeNamesThatExrCannotHold) {
    const std::vector layers{layer("", "RGB", 0.0F)};
    for (const std::string& name : {std::string(), std::string("channels"), std::string("type"),
                                    std::string(256, 'n'), std::string("a\0b", 3)}) {
        EXPECT_THROW(std::ignore = encode_exr(layers, {{name, "text"}}), InputError) << name;
    }
}

TEST(Png, OfManyStripsIsOneSoundStream) {
    // More strips than go at once, and a short last one.
    DisplayImage picture(3000, 3900, 3);
    for (std::size_t index = 0; index < picture.values.size(); index += 997) {
        picture.values[index] = static_cast<std::uint8_t>(index / 7);
    }
    const std::string file = encode_png(picture);
    std::string stream;
    for (std::size_t at = 8; at < file.size();) {
        std::size_t length = 0;
        for (const char byte : file.substr(at, 4)) {
            length = (length << 8U) | static_cast<unsigned char>(byte);
        }
        stream += file.compare(at + 4, 4, "IDAT") == 0 ? file.substr(at + 8, length) : "";
        at += length + 12;
    }
    // Unlike stb, this checks the stream's checksum.
    const std::size_t row_size = 3 * std::size_t{picture.width};
    std::vector<std::uint8_t> rows((row_size + 1) * picture.height);
    uLongf size = rows.size();
    ASSERT_EQ(uncompress(rows.data(), &size, reinterpret_cast<const Bytef*>(stream.data()),
                         stream.size()),
              Z_OK);
    std::vector<std::uint8_t> values(picture.values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] =
            static_cast<std::uint8_t>(rows[index + (index / row_size) + 1] +
                                      (index < row_size ? 0 : values[index - row_size]));
    }
    EXPECT_TRUE(values == picture.values);
}

TEST(Png, KeepsAlpha) {
    DisplayImage image(3, 2, 4);
    std::iota(image.values.begin(), image.values.end(), 7);
    const std::string bytes = encode_png(image);
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(bytes.size()), &width, &height, &channels, 0),
        &stbi_image_free);
    ASSERT_EQ(width * height * channels, 24);
    EXPECT_THAT(image.values, ElementsAreArray(pixels.get(), image.values.size()));
}

} // namespace
} // namespace luxel
