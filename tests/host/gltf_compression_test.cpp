#include "io/gltf/meshopt.hpp"
#include "luxel/error.hpp"
#include "support/gltf_writer.hpp"
#include "support/vector_matcher.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <meshoptimizer.h>

namespace luxel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Calls a meshoptimizer encoder, whose first two arguments are its output.
template <typename Encoder, typename... Arguments>
std::string encode(Encoder encoder, Arguments... arguments) {
    std::vector<unsigned char> bytes(1024);
    bytes.resize(encoder(bytes.data(), bytes.size(), arguments...));
    return bytes_of(bytes);
}

std::string decompress(std::string_view packed, std::string_view mode, std::uint64_t count,
                       int stride, std::string_view filter = "NONE") {
    return io::gltf::decompress_meshopt(
        io::JsonValue::parse(
            fmt::format(R"({{"mode":"{}","count":{},"byteStride":{},"filter":"{}"}})", mode, count,
                        stride, filter)),
        packed);
}

template <typename T> std::string unfilter(std::string_view filter, const std::vector<T>& element) {
    const int stride = static_cast<int>(element.size() * sizeof(T));
    return decompress(encode(meshopt_encodeVertexBuffer, element.data(), 1, stride), "ATTRIBUTES",
                      1, stride, filter);
}

/// The 20 elements of `version_1_elements`, as meshoptimizer 1.0.1 encodes them at level 3. Its
/// channels use all three kinds of difference.
std::string version_1_stream() {
    constexpr std::string_view hex =
        "a195999ae80206666666666666660f00060606060204444444444444440f0004040404052aaaaaaaaa000000"
        "05266666666600000005266666666600000002015d99d5115d99d50f000101050d018040020200b6fa7d4ea1"
        "b24a2646aaad3e91e29a96d6a5220000000000000000ff00ff00000000000000000000012200";
    std::string bytes;
    for (std::size_t digit = 0; digit < hex.size(); digit += 2) {
        bytes += static_cast<char>(std::stoi(std::string(hex.substr(digit, 2)), nullptr, 16));
    }
    return bytes;
}

std::string version_1_elements() {
    std::vector<glm::uvec4> elements;
    for (std::uint32_t i = 0; i < 20; ++i) {
        elements.emplace_back(i * 0x010203U, (0xffU + (i % 2U)) * 0x10001U, (i * i % 16U) << 14U,
                              (i / 7U) | (i * i * i * 91U << 24U));
    }
    return bytes_of(elements);
}

TEST(GltfMeshopt, BothExtensionsLoadWithoutTheFallbackBuffer) {
    const std::vector<float> positions{0, 0, 0, 1, 0, 0, 0, 1, 0};
    const std::string packed = encode(meshopt_encodeVertexBuffer, positions.data(), 3, 12);
    for (const std::string_view prefix : {"EXT", "KHR"}) {
        const GltfWriter file =
            GltfWriter()
                .view(packed)
                .add("bufferViews",
                     fmt::format(
                         "'buffer':1,'byteLength':36,'extensions':{{'{}_meshopt_compression':"
                         "{{'buffer':0,'byteLength':{},'byteStride':12,'count':3,"
                         "'mode':'ATTRIBUTES'}}}}",
                         prefix, packed.size()))
                .add("accessors", "'bufferView':1,'type':'VEC3','componentType':5126,'count':3")
                .set("extensionsRequired", fmt::format("['{}_meshopt_compression']", prefix))
                .mesh()
                .node();
        EXPECT_THAT(corners_of(load_glb(file)),
                    ElementsAre(is_near(0, 0, 0), is_near(1, 0, 0), is_near(0, 1, 0)));
    }
}

TEST(GltfMeshopt, IndexModes) {
    const std::vector<unsigned> indices{0, 1, 2};
    using Encoder = std::size_t (*)(unsigned char*, std::size_t, const unsigned*, std::size_t);
    EXPECT_EQ(decompress(encode<Encoder>(meshopt_encodeIndexBuffer, indices.data(), 3), "TRIANGLES",
                         3, 2),
              bytes_of<std::uint16_t>({0, 1, 2}));
    EXPECT_EQ(decompress(encode<Encoder>(meshopt_encodeIndexSequence, indices.data(), 3), "INDICES",
                         3, 4),
              bytes_of(indices));
}

TEST(GltfMeshopt, Filters) {
    EXPECT_EQ(unfilter<std::int8_t>("OCTAHEDRAL", {0, 0, 127, 5}),
              bytes_of<std::int8_t>({0, 0, 127, 5}));
    EXPECT_EQ(unfilter<std::int8_t>("OCTAHEDRAL", {-7, 0, 7, 0}),
              bytes_of<std::int8_t>({-127, 0, 0, 0}));
    EXPECT_EQ(unfilter<std::int16_t>("QUATERNION", {0, 0, 0, 2045}),
              bytes_of<std::int16_t>({0, 32767, 0, 0}));
    EXPECT_EQ(unfilter<std::uint32_t>("EXPONENTIAL", {0xff000003}), bytes_of<float>({1.5F}));
    // Six-bit (1, 0.5, 0.25, 0.75), as meshoptimizer 1.0.1 encodes and decodes it.
    EXPECT_EQ(unfilter<std::uint8_t>("COLOR", {36, 23, 253, 55}),
              bytes_of<std::uint8_t>({251, 134, 65, 190}));
}

TEST(GltfMeshopt, Version1Attributes) {
    const std::string stream = version_1_stream();
    EXPECT_EQ(decompress(stream, "ATTRIBUTES", 20, 16), version_1_elements());
    for (std::size_t size = 1; size < stream.size(); ++size) {
        EXPECT_THROW(decompress(stream.substr(0, size), "ATTRIBUTES", 20, 16), InputError) << size;
    }
}

TEST(GltfMeshopt, ImpossibleParametersAreRefused) {
    const std::string stream = version_1_stream();
    EXPECT_THAT([&] { decompress(stream, "ATTRIBUTES", 1ULL << 40U, 16); },
                ThrowsMessage<InputError>(HasSubstr("count: ")));
    EXPECT_THAT([&] { decompress(stream, "TRIANGLES", 4, 2); },
                ThrowsMessage<InputError>(HasSubstr("count: ")));
    EXPECT_THAT([&] { decompress(stream, "ATTRIBUTES", 20, 7); },
                ThrowsMessage<InputError>(HasSubstr("byteStride: ")));
    EXPECT_THAT([&] { decompress(stream, "ATTRIBUTES", 20, 16, "QUATERNION"); },
                ThrowsMessage<InputError>(HasSubstr("byteStride: ")));
}

} // namespace
} // namespace luxel::testing
