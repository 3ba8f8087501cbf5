#include "io/asset.hpp"

#include "io/error_context.hpp"
#include "io/gltf/gltf.hpp"
#include "io/input_file.hpp"
#include "io/obj/obj.hpp"
#include "io/vox_cameras.hpp"
#include "io/vox_chunks.hpp"
#include "io/vox_environment.hpp"
#include "io/vox_graph.hpp"
#include "io/vox_materials.hpp"
#include "io/vox_placement.hpp"
#include "scene/assembly.hpp"

#include <algorithm>

namespace luxel::io {

Asset load_asset(const std::filesystem::path& file, const LoadOptions& options) {
    const std::string extension = lowercase_extension(file);
    if (extension == ".vox") {
        return load_vox_files({&file, 1}, options);
    }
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
    }
    snapshot.grids = scene::upright_grid(placement.build(), voxel_size);
    return asset;
}

} // namespace luxel::io
