#include "io/provenance.hpp"

#include <system_error>

namespace luxel {
namespace io {

namespace fs = std::filesystem;

// Whoever reads the file reports why it cannot be read.
FileStamp::FileStamp(const fs::path& file) {
    std::error_code unreadable;
    path = fs::absolute(file, unreadable);
    size = fs::file_size(file, unreadable);
    written = fs::last_write_time(file, unreadable);
}

Source source_of(const scene::Snapshot& part, const LoadOptions& options) {
    const auto shared = std::make_shared<const scene::Snapshot>(part);
    return {.options = {.voxel_size = options.voxel_size,
                        .frame = options.frame,
                        .time = options.time,
                        .gltf_scene = options.gltf_scene,
                        .block_table = options.block_table.empty()
                                           ? fs::path()
                                           : fs::absolute(options.block_table),
                        .terrain_side = options.terrain_side},
            .part = shared,
            .original = shared,
            .numbering = {.own_grid_count = part.grids.size()}};
}

} // namespace io

void Provenance::append(const Provenance& later, const scene::Assembly::Numbering& numbering) {
    if (!timeline) {
        timeline = later.timeline;
        first_timeline_source = sources.size() + later.first_timeline_source;
        timeline_sources = later.timeline_sources;
    }
    if (!sky_file) {
        sky_file = later.sky_file;
        sky_image = later.sky_image;
    }
    for (io::Source source : later.sources) {
        source.numbering.first_grid += numbering.first_grid;
        source.numbering.first_mesh += numbering.first_mesh;
        source.numbering.material_base += numbering.material_base;
        sources.push_back(std::move(source));
    }
    has_scene_file |= later.has_scene_file;
    lights.insert(lights.end(), later.lights.begin(), later.lights.end());
}

} // namespace luxel
