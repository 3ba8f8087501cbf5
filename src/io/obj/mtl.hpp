#pragma once

#include "io/obj/mtl_textures.hpp"
#include "scene/material.hpp"

#include <tiny_obj_loader.h>

namespace luxel::io::obj {

/// `stored` was read from `mtl_file` by way of `tidy_mtl`. Throws an InputError that names an image
/// that cannot be read.
[[nodiscard]] scene::Material convert_material(const tinyobj::material_t& stored,
                                               const std::filesystem::path& mtl_file,
                                               MtlTextures& textures);

} // namespace luxel::io::obj
