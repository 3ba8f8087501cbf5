#include "io/gltf/meshopt.hpp"

#include "io/gltf/meshopt_khr.hpp"

#include <fmt/core.h>
#include <meshoptimizer.h>

namespace luxel::io::gltf {
namespace {

/// No stream expands further: at best, one byte stands for four bytes of 256 vertices.
constexpr std::uint64_t max_expansion = 1024;

/// meshoptimizer asserts these conditions, so they are checked first.
void expect_stride(const JsonValue& compression, bool suits) {
    if (!suits) {
        const JsonValue stride = compression["byteStride"];
        stride.fail(fmt::format("{} does not suit the mode and filter", stride.whole()));
    }
}

void unfilter(const JsonValue& compression, std::string& bytes, std::size_t stride) {
    const std::string_view filter = compression["filter"].text("NONE");
    const std::size_t count = bytes.size() / stride;
    if (filter == "OCTAHEDRAL") {
        expect_stride(compression, stride == 4 || stride == 8);
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION") {
        expect_stride(compression, stride == 8);
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (filter == "COLOR") {
        expect_stride(compression, stride == 4 || stride == 8);
        unfilter_colors(bytes, stride);
    } else if (filter != "NONE") {
        compression["filter"].fail(in_quotes(filter) + " is not a filter");
    }
}

} // namespace

std::string decompress_meshopt(const JsonValue& compression, std::string_view packed) {
    const std::string_view mode = compression["mode"].text();
    const bool attributes = mode == "ATTRIBUTES";
    const bool triangles = mode == "TRIANGLES";
    if (!attributes && !triangles && mode != "INDICES") {
        compression["mode"].fail(in_quotes(mode) + " is not a mode");
    }
    const std::uint64_t stride = compression["byteStride"].whole();
    expect_stride(compression, attributes
                                   ? stride > 0 && stride <= max_meshopt_stride && stride % 4 == 0
                                   : stride == 2 || stride == 4);
    const std::uint64_t count = compression["count"].whole();
    if (count * stride > packed.size() * max_expansion || (triangles && count % 3 != 0)) {
        compression["count"].fail(fmt::format("{} cannot be the data's count", count));
    }

    auto* decode = &meshopt_decodeVertexBuffer;
    if (triangles) {
        decode = &meshopt_decodeIndexBuffer;
    } else if (!attributes) {
        decode = &meshopt_decodeIndexSequence;
    } else if (packed.starts_with(static_cast<char>(meshopt_v1_header))) {
        decode = &decode_attributes_v1;
    }
    std::string bytes(count * stride, '\0');
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
               packed.size()) != 0) {
        compression.fail("the compressed data is cut short or damaged");
    }
    if (attributes) {
        unfilter(compression, bytes, stride);
    }
    return bytes;
}

} // namespace luxel::io::gltf
