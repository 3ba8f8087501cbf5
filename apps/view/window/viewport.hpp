#pragma once

#include "model/session.hpp"

#include <glm/vec2.hpp>

#include <optional>

namespace luxel::view {

/// Steers the camera and draws with the brush, by the keys and buttons that the panel does not
/// take. Returns the place of a click that picks, from 0 to 1. Throws an edit's InputError.
[[nodiscard]] std::optional<glm::dvec2> work_in_viewport(Session& session, double seconds);

} // namespace luxel::view
