#pragma once

#include "luxel/scene.hpp"
#include "scene/snapshot.hpp"

namespace luxel::scene {

/// What is placed of one material.
struct Tally {
    std::uint64_t cells = 0;
    std::uint64_t triangles = 0;
};

[[nodiscard]] std::vector<Tally> tally_by_material(const Snapshot& snapshot);

[[nodiscard]] SceneInfo take_census(const Snapshot& snapshot);

} // namespace luxel::scene
