#pragma once

#include "io/provenance.hpp"
#include "io/scene_file/field.hpp"
#include "luxel/timeline.hpp"

#include <span>

namespace luxel::io::scene_file {

/// The key "asset" of `owner`, which a file with one asset may leave out.
[[nodiscard]] std::size_t read_asset_index(const Field& owner, std::span<const Source> assets);

/// Reads the key "timeline", for the scene that `assets` make, which has `grid_count` grids. Throws
/// an InputError that names the key's path and the cause.
[[nodiscard]] Timeline read_timeline(const Field& field, std::span<const Source> assets,
                                     std::size_t grid_count);

} // namespace luxel::io::scene_file
