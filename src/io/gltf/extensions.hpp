#pragma once

#include "io/gltf/document.hpp"

namespace luxel::io::gltf {

/// Refuses a file that is not glTF 2 or requires an extension that the reader lacks. Material
/// extensions are the exception: the base material stands in, and one warning lists them.
void check_requirements(const Document& document);

} // namespace luxel::io::gltf
