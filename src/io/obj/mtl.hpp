#pragma once

#include "io/obj/library.hpp"
#include "io/obj/mtl_textures.hpp"
#include "scene/material.hpp"

namespace luxel::io::obj {

/// `textures` were made with `stored` among their materials.
[[nodiscard]] scene::Material convert_material(const StoredMaterial& stored, MtlTextures& textures);

} // namespace luxel::io::obj
