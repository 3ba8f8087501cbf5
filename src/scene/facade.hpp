#pragma once

#include "scene/snapshot.hpp"

#include <optional>

namespace luxel::scene {

/// The one side from which a scene is meant to be seen.
struct Facade {
    enum class Kind : std::uint8_t {
        /// Upright and thin, as a picture or a test card is.
        card,
        /// Walled on its five other sides, as a Cornell box is.
        room,
    };
    Kind kind = Kind::card;
    /// Towards the viewer, along X or Z.
    glm::dvec3 front{0.0, 0.0, 1.0};
};

/// Looks only at scenes of meshes alone, with at most a million triangles as placed.
[[nodiscard]] std::optional<Facade> find_facade(const Snapshot& snapshot);

} // namespace luxel::scene
