#include "io/gltf/draco.hpp"

#include <draco/compression/decode.h>

#include <new>
#include <stdexcept>

namespace luxel::io::gltf {
namespace {

std::unique_ptr<draco::Mesh> decode(const JsonValue& compression, std::string_view bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    try {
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
                               const JsonValue& compression) {
    const std::unique_ptr<draco::Mesh> mesh =
        decode(compression, document.view_bytes(compression["bufferView"]));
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
