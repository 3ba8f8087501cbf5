#pragma once

#include "luxel/image.hpp"

namespace luxel::render {

/// Adds all of `stray` to `picture`, but spread over about a hundred pixels each way, and there in
/// proportion to the picture's own light. So it brightens smoothly, and shows no shape of its own.
/// Both have three channels, and the picture has some light wherever `stray` has.
void spread_light(const Image& stray, Image& picture);

} // namespace luxel::render
