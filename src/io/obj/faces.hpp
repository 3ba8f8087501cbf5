#pragma once

#include "scene/mesh.hpp"

#include <tiny_obj_loader.h>

#include <cstdint>
#include <map>
#include <span>

namespace luxel::io::obj {

/// The faces, which were left as polygons, as one primitive for each of tinyobjloader's material
/// numbers. Faces without normals are smoothed within their smoothing group, and else left flat.
[[nodiscard]] std::map<int, scene::Primitive>
primitives_by_material(const tinyobj::attrib_t& vertices, std::span<const tinyobj::shape_t> shapes,
                       std::span<const std::uint32_t> corner_counts);

} // namespace luxel::io::obj
