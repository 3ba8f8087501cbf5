#pragma once

#include "gpu/realtime_scenes.hpp"

#include <functional>

namespace luxel::testing {

struct Finishes {
    scene::MaterialId mirror;
    scene::MaterialId glass;
    scene::MaterialId water;
    scene::MaterialId brushed_metal;
    scene::MaterialId plastic;
    scene::MaterialId lacquer;
};

/// A chequered floor at a height of 0.1 m and whatever `furnish` adds, in the realtime profile with
/// full materials. A lamp and a voxel of each finish are sealed in the floor, so that all such
/// shots share their pipelines.
[[nodiscard]] Shot glossy_shot(const Camera& camera,
                               const std::function<void(WorldBuilder&, const Finishes&)>& furnish);

/// A wall of one finish, whose face at z = -1 m fills the view and shows the floor.
[[nodiscard]] Shot wall_shot(scene::MaterialId Finishes::* finish);

/// Something of each finish, a lamp and a pond.
[[nodiscard]] Shot showroom_shot();

} // namespace luxel::testing
