#pragma once

#include "luxel/scene_contents.hpp"
#include "scene/snapshot.hpp"

namespace luxel::scene {

/// With the default sun, sky and ground. Throws an InputError that names the item and the cause.
[[nodiscard]] Snapshot snapshot_of(const SceneContents& contents);

} // namespace luxel::scene
