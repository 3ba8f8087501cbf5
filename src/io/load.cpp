#include "io/load.hpp"

#include "io/input_file.hpp"
#include "io/vox_cameras.hpp"
#include "io/vox_chunks.hpp"
#include "io/vox_environment.hpp"
#include "io/vox_graph.hpp"
#include "io/vox_materials.hpp"
#include "io/vox_placement.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>

#include <limits>

namespace luxel::io {
namespace {

constexpr std::size_t max_files = std::numeric_limits<scene::MaterialId>::max() / vox::color_count;

} // namespace

void validate(const LoadOptions& options) {
    const bool in_range =
        options.voxel_size >= min_voxel_size && options.voxel_size <= max_voxel_size;
    if (!in_range) {
        throw InputError(fmt::format("the voxel size is {}; it must be from {} to {} metres",
                                     options.voxel_size, min_voxel_size, max_voxel_size));
    }
}

scene::Snapshot load_scene(std::span<const std::filesystem::path> files,
                           const LoadOptions& options) {
    validate(options);
    if (files.size() > max_files) {
        throw InputError(
            fmt::format("{} files make one scene; the limit is {}", files.size(), max_files));
    }
    scene::Snapshot snapshot;
    vox::Placement placement;
    vox::Surroundings surroundings;
    for (const std::filesystem::path& path : files) {
        try {
            if (lowercase_extension(path) != ".vox") {
                throw InputError("not a .vox file, the one scene format that is read");
            }
            vox::File file = vox::parse_file(read_file(path));
            const auto material_base =
                static_cast<scene::MaterialId>(snapshot.materials.size() - 1);
            std::ranges::copy(vox::materials_of(file, options.voxel_size),
                              std::back_inserter(snapshot.materials));
            std::ranges::copy(vox::cameras_of(file, options.voxel_size),
                              std::back_inserter(snapshot.cameras));
            surroundings.add(file);
            const std::vector<vox::Instance> instances = vox::pose(file, options.frame);
            placement.add(std::move(file.models), instances, material_base);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", path.string(), error.what()));
        }
    }
    snapshot.grids = scene::upright_grid(placement.build(), options.voxel_size);
    snapshot.ground_albedo = surroundings.ground_albedo();
    snapshot.environment = surroundings.environment(snapshot.ground());
    return snapshot;
}

} // namespace luxel::io
