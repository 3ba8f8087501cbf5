#pragma once

#include "io/save/palette.hpp"
#include "scene/voxel_grid.hpp"

#include <string>
#include <vector>

namespace luxel::io::save {

/// What decides whether a grid fits .vox files.
struct GridSurvey {
    explicit GridSurvey(const scene::VoxelGrid& grid);

    /// Those that its cells hold, in rising order, without air.
    std::vector<scene::MaterialId> values;
    /// Why no number of files can hold it, so that they can be read again.
    std::vector<std::string> obstacles;
};

/// The cells whose slots are in the palette's file `index`, each at its own place. The sun, sky and
/// cameras are those of `original`, which may be null.
[[nodiscard]] std::string encode_vox(const scene::VoxelGrid& grid, const Palette& palette,
                                     std::size_t index, const vox::File* original);

} // namespace luxel::io::save
