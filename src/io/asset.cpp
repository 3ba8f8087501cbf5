#include "io/asset.hpp"

#include "io/error_context.hpp"
#include "io/gltf/gltf.hpp"
#include "io/input_file.hpp"
#include "io/obj/obj.hpp"
#include "io/progress.hpp"
#include "io/vox_cameras.hpp"
#include "io/vox_chunks.hpp"
#include "io/vox_environment.hpp"
#include "io/vox_graph.hpp"
#include "io/vox_materials.hpp"
#include "io/vox_placement.hpp"
#include "scene/assembly.hpp"
#include "scene/street/street.hpp"

#include <algorithm>

namespace luxel::io {
namespace {

scene::Snapshot blank_world(double voxel_size) {
    scene::Snapshot world{.grids = {{.grid = std::make_shared<const scene::VoxelGrid>(),
                                     .world_from_cells = glm::dmat4x3(voxel_size),
                                     .name = "voxels"}},
                          .opening_camera =
                              Camera{.eye = glm::dvec3(40.0, 36.0, 56.0) * voxel_size}};
    std::ranges::copy(vox::materials_of({}, voxel_size), std::back_inserter(world.materials));
    scene::surround(world, {});
    return world;
}

} // namespace

scene::Snapshot load_built_in(BuiltIn which, const LoadOptions& options) {
    const Progress progress(options, "building the scene");
    const double voxel_size = options.voxel_size.value_or(default_voxel_size);
    return which == BuiltIn::street ? scene::build_street(voxel_size) : blank_world(voxel_size);
}

Asset load_asset(const std::filesystem::path& file, const LoadOptions& options) {
    const std::string extension = lowercase_extension(file);
    if (extension == ".vox") {
        return load_vox_files({&file, 1}, options);
    }
    const Progress progress(options, "reading files");
    return naming(file, [&]() -> Asset {
        if (extension == ".gltf" || extension == ".glb") {
            return {.snapshot = load_gltf(file, options)};
        }
        if (extension == ".obj") {
            return {.snapshot = load_obj(file, options)};
        }
        throw InputError("not a .vox, .gltf, .glb or .obj file");
    });
}

Asset load_vox_files(std::span<const std::filesystem::path> files, const LoadOptions& options) {
    scene::check_material_count(files.size() * vox::color_count);
    const double voxel_size = options.voxel_size.value_or(default_voxel_size);
    Asset asset;
    scene::Snapshot& snapshot = asset.snapshot;
    vox::Placement placement;
    Progress progress(options, "reading files", files.size());
    for (const std::filesystem::path& path : files) {
        naming(path, [&] {
            vox::File file = vox::parse_file(read_file(path));
            const auto material_base =
                static_cast<scene::MaterialId>(snapshot.materials.size() - 1);
            std::ranges::copy(vox::materials_of(file, voxel_size),
                              std::back_inserter(snapshot.materials));
            std::ranges::copy(vox::cameras_of(file, voxel_size),
                              std::back_inserter(snapshot.cameras));
            asset.surroundings = asset.surroundings.over(vox::surroundings_of(file));
            const std::vector<vox::Instance> instances = vox::pose(file, options.frame);
            placement.add(std::move(file.models), instances, material_base);
        });
        progress.advance();
    }
    snapshot.grids = scene::upright_grid(placement.build(options), voxel_size);
    for (scene::GridInstance& grid : snapshot.grids) {
        grid.name = files.front().stem();
    }
    return asset;
}

} // namespace luxel::io
