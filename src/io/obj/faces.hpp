#pragma once

#include "io/obj/contents.hpp"
#include "scene/mesh.hpp"

#include <span>

namespace luxel::io::obj {

/// Gives the corners that have a smoothing group in place of a normal the mean normal of the
/// group's faces around them, weighed by area.
void add_smooth_normals(Contents& contents);

/// Turns the colours as written, which are sRGB from 0 to either 1 or 255, into linear ones.
/// `no_color` becomes white.
void linearise(std::span<glm::vec3> colors);

/// Triangulates faces, and turns their separately indexed attributes into shared vertices.
[[nodiscard]] scene::Primitive primitive_of(const Faces& faces, const Vertices& vertices);

} // namespace luxel::io::obj
