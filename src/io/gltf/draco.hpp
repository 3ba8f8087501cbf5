#pragma once

#include "io/gltf/accessor.hpp"

#include <map>
#include <string>
#include <vector>

namespace luxel::io::gltf {

struct DracoGeometry {
    /// Three for each triangle.
    std::vector<std::uint32_t> corners;
    /// By semantic, such as POSITION.
    std::map<std::string, Accessor, std::less<>> attributes;
};

/// Decodes a primitive, given its KHR_draco_mesh_compression object.
[[nodiscard]] DracoGeometry decompress_draco(const Document& document, const JsonValue& primitive,
                                             const JsonValue& compression,
                                             std::uint64_t declared_triangles);

} // namespace luxel::io::gltf
