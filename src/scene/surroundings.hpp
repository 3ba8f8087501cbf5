#pragma once

#include "scene/snapshot.hpp"

#include <optional>

namespace luxel::scene {

/// The sun, sky and ground that a file asks for. Whatever is unset is left to a default.
struct Surroundings {
    /// One without irradiance asks for no sun.
    std::optional<Sun> sun;
    std::optional<Sky> sky;
    std::optional<bool> shows_ground;
    std::optional<double> ground_height;
    std::optional<glm::vec3> ground_albedo;

    /// These, and those of `weaker` where these are unset.
    [[nodiscard]] Surroundings over(const Surroundings& weaker) const;
};

/// Gives a finished snapshot its environment. The default is daylight on the scene's front, and a
/// ground. Point, spot or directional lights, or a sky image, take the sun's place, and a room with
/// lights of its own stands in the dark.
void surround(Snapshot& snapshot, const Surroundings& asked);

} // namespace luxel::scene
