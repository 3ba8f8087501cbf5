#pragma once

#include "io/provenance.hpp"
#include "io/vox/chunks.hpp"
#include "scene/snapshot.hpp"

#include <cstdint>
#include <vector>

namespace luxel::io::save {

/// Which palette entries of one or more .vox files stand for a grid's materials. Slot s is the
/// index s - 255 k of file k.
struct Palette {
    struct Entry {
        /// In the world; air if the entry is spare.
        scene::MaterialId material = scene::air;
        glm::u8vec4 color{0};
        vox::Dict settings;
        /// What the reader makes of the colour and the settings.
        scene::Material as_read;
    };

    /// `values` are those of the grid's cells that need a slot, in rising order. Each keeps its
    /// number if the files have it, and the spare slots keep the grid's unused materials. `source`
    /// is the grid's, or null.
    Palette(const scene::Snapshot& world, scene::MaterialId material_base,
            const std::vector<scene::MaterialId>& values, const Source* source, double voxel_size);

    [[nodiscard]] std::size_t file_count() const { return entries.size() / vox::color_count; }

    /// From slot 1 on.
    std::vector<Entry> entries;
    /// By a cell's value; 0 where there is none.
    std::vector<std::uint16_t> slots;
};

/// The source that a grid came from, or null.
[[nodiscard]] const Source* source_of_grid(const scene::Snapshot& world, std::size_t grid);

/// Whether a material is of that source, which may be null, or was added by an edit.
[[nodiscard]] bool is_own(const scene::Snapshot& world, const Source* source, std::size_t material);

/// Whether voxels of the two look the same, give or take a float's rounding.
[[nodiscard]] bool look_alike(const scene::Material& one, const scene::Material& other);

} // namespace luxel::io::save
