#pragma once

#include "luxel/image.hpp"
#include "scene/texture.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace luxel::oracle {

/// Linear RGBA at the mesh's coordinates `uv`. Texels are decoded first and filtered after.
[[nodiscard]] glm::dvec4 look_up(const scene::Texture& texture, const scene::TextureUse& use,
                                 const glm::dvec2& uv, bool srgb);

/// Bilinear, wrapping sideways and clamped at the poles.
[[nodiscard]] glm::dvec3 look_up(const Image& panorama, const glm::dvec2& uv);

} // namespace luxel::oracle
