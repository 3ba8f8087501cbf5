#pragma once

#include "scene/snapshot.hpp"

namespace luxel::shade {

/// Whether `material` is perfectly smooth in most of its texels. Reads a sample of them.
[[nodiscard]] bool casts_caustics(const scene::Material& material, const scene::Snapshot& snapshot);

} // namespace luxel::shade
