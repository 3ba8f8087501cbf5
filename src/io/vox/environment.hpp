#pragma once

#include "io/vox/chunks.hpp"
#include "scene/surroundings.hpp"

namespace luxel::io::vox {

[[nodiscard]] scene::Surroundings surroundings_of(const File& file);

} // namespace luxel::io::vox
