#include "io/gltf/draco.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <stdexcept>

namespace luxel::io::gltf {
namespace {

/// The decoder sizes its tables by the counts that a stream opens with, so those are held against
/// the primitive's, which are within the file's limits.
void check_counts(const JsonValue& compression, draco::DecoderBuffer stream,
                  std::uint64_t declared_triangles) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok()) {
        compression.fail("cannot be decoded: it is not Draco data");
    }
    if (header.version_major != 2 || header.version_minor != 2) {
        compression.fail(fmt::format("cannot be decoded: it has version {}.{}, and glTF's is 2.2",
                                     header.version_major, header.version_minor));
    }
    stream.set_bitstream_version(draco::kDracoMeshBitstreamVersion);
    draco::GeometryMetadata metadata;
    bool is_whole = (header.flags & METADATA_FLAG_MASK) == 0 ||
                    draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata);
    std::uint32_t triangles = 0;
    std::uint32_t vertices = 0;
    std::uint8_t traversal = 0;
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        is_whole = is_whole && draco::DecodeVarint(&triangles, &stream) &&
                   draco::DecodeVarint(&vertices, &stream);
    } else {
        is_whole = is_whole && stream.Decode(&traversal) &&
                   draco::DecodeVarint(&vertices, &stream) &&
                   draco::DecodeVarint(&triangles, &stream);
    }
    // Exporters' counts may be a little off, and a stream may keep vertices that it does not use.
    const std::uint64_t most_triangles = (2 * declared_triangles) + 1024;
    const std::uint64_t most_vertices = std::max<std::uint64_t>(3 * most_triangles, 1U << 20U);
    if (!is_whole || triangles > most_triangles || vertices > most_vertices) {
        compression.fail(fmt::format("cannot be decoded: it claims {} triangles and {} vertices, "
                                     "where the primitive has {} triangles",
                                     triangles, vertices, declared_triangles));
    }
}

std::unique_ptr<draco::Mesh> decode(const JsonValue& compression, std::string_view bytes,
                                    std::uint64_t declared_triangles) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    try {
        check_counts(compression, buffer, declared_triangles);
        auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!mesh.ok()) {
            compression.fail("cannot be decoded: " + mesh.status().error_msg_string());
        }
        return std::move(mesh).value();
    } catch (const std::bad_alloc&) {
        compression.fail("cannot be decoded: it asks for more memory than there is");
    } catch (const std::length_error&) {
        compression.fail("cannot be decoded: a count in it is damaged");
    }
}

ComponentType component_type(const JsonValue& id, draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return ComponentType::int8;
    case draco::DT_UINT8:
        return ComponentType::uint8;
    case draco::DT_INT16:
        return ComponentType::int16;
    case draco::DT_UINT16:
        return ComponentType::uint16;
    case draco::DT_INT32:
        return ComponentType::int32;
    case draco::DT_UINT32:
        return ComponentType::uint32;
    case draco::DT_FLOAT32:
        return ComponentType::float32;
    default:
        id.fail("the compressed attribute has a type that glTF lacks");
    }
}

Accessor unpack(const draco::Mesh& mesh, const JsonValue& id, const JsonValue& accessor) {
    const draco::PointAttribute* attribute =
        mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.whole()));
    if (attribute == nullptr || attribute->num_components() == 0) {
        id.fail("the compressed data has no such attribute");
    }
    const ComponentType type = component_type(id, attribute->data_type());
    const auto stride = static_cast<std::size_t>(attribute->byte_stride());
    std::string elements(mesh.num_points() * stride, '\0');
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size()) {
            id.fail("the compressed attribute is damaged");
        }
        attribute->GetValue(value, &elements[point.value() * stride]);
    }
    return {accessor, type, static_cast<std::size_t>(attribute->num_components()),
            std::move(elements)};
}

} // namespace

DracoGeometry decompress_draco(const Document& document, const JsonValue& primitive,
                               const JsonValue& compression, std::uint64_t declared_triangles) {
    const std::unique_ptr<draco::Mesh> mesh =
        decode(compression, document.view_bytes(compression["bufferView"]), declared_triangles);
    DracoGeometry geometry;
    geometry.corners.reserve(std::size_t{mesh->num_faces()} * 3);
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh->face(face)) {
            geometry.corners.push_back(point.value());
        }
    }
    const JsonValue ids = compression["attributes"];
    for (const std::string& semantic : ids.keys()) {
        if (const JsonValue reference = primitive["attributes"][semantic]) {
            geometry.attributes.emplace(
                semantic, unpack(*mesh, ids[semantic], document.follow(reference, "accessors")));
        }
    }
    return geometry;
}

} // namespace luxel::io::gltf
