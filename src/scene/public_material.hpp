#pragma once

#include "luxel/material.hpp"
#include "scene/material.hpp"

namespace luxel::scene {

/// The part of a material that the public API shows.
[[nodiscard]] luxel::Material public_part(const Material& material);

/// Replaces that part and keeps the rest. Throws an InputError for a value outside its range.
void set_public_part(Material& material, const luxel::Material& part);

} // namespace luxel::scene
