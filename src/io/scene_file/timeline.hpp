#pragma once

#include "io/scene_file/field.hpp"
#include "luxel/timeline.hpp"
#include "scene/assembly.hpp"

#include <span>
#include <string>

namespace luxel::io::scene_file {

struct PlacedAsset {
    std::string name;
    /// As loaded, before its transform.
    const scene::Snapshot* part = nullptr;
    scene::Assembly::Numbering numbering;
};

/// Reads the key "timeline", for the scene that `assets` make, which has `grid_count` grids. Throws
/// an InputError that names the key's path and the cause.
[[nodiscard]] Timeline read_timeline(const Field& field, std::span<const PlacedAsset> assets,
                                     std::size_t grid_count);

} // namespace luxel::io::scene_file
