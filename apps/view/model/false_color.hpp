#pragma once

#include "luxel/image.hpp"
#include "luxel/renderer.hpp"

#include <string_view>

namespace luxel::view {

/// An AOV for the eye. `exposure` applies to those that hold light.
[[nodiscard]] DisplayImage false_color(Aov aov, const Image& values, float exposure);

/// How to read that picture.
[[nodiscard]] std::string_view legend_of(Aov aov);

} // namespace luxel::view
