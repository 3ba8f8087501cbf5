#pragma once

#include "luxel/camera.hpp"
#include "scene/snapshot.hpp"

#include <optional>

namespace luxel::scene {

/// The share of the picture's width or height that a framed scene fills.
inline constexpr double framed_share = 0.9;

/// A view straight at the scene's facade, else from above and from the +X, +Z side, with the scene
/// centred in a picture `aspect` times as wide as high. Throws an InputError for an impossible
/// aspect or field of view.
[[nodiscard]] Camera framing_camera(const Snapshot& snapshot, double aspect, double fov_degrees);

/// The scene's opening camera, else one that frames it.
[[nodiscard]] Camera default_camera(const Snapshot& snapshot, double aspect,
                                    std::optional<double> fov_degrees);

} // namespace luxel::scene
