#include "io/asset.hpp"

#include "io/counted.hpp"
#include "io/error_context.hpp"
#include "io/gltf/gltf.hpp"
#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/minecraft/minecraft.hpp"
#include "io/obj/obj.hpp"
#include "io/progress.hpp"
#include "io/vox/cameras.hpp"
#include "io/vox/chunks.hpp"
#include "io/vox/environment.hpp"
#include "io/vox/graph.hpp"
#include "io/vox/materials.hpp"
#include "io/vox/placement.hpp"
#include "luxel/file_kind.hpp"
#include "scene/assembly.hpp"
#include "scene/contents.hpp"
#include "scene/grid_generation.hpp"
#include "scene/street/street.hpp"
#include "scene/terrain/terrain.hpp"

#include <algorithm>
#include <utility>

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

scene::Snapshot terrain_world(double voxel_size, const LoadOptions& options) {
    SceneContents contents =
        scene::terrain_contents(options.terrain_side.value_or(default_terrain_side), voxel_size);
    SceneContents::Grid& grid = contents.grids.front();
    Progress progress(options, "generating the terrain", scene::count_parts(grid.box));
    grid.generator = [&progress, draw = grid.generator](const CellBox& part, auto cells) {
        draw(part, cells);
        progress.advance();
    };
    return scene::snapshot_of(contents);
}

Asset asset_of(scene::Snapshot snapshot, LoadOptions options, bool has_blocks) {
    if (!has_blocks) {
        options.block_table.clear();
    }
    Provenance provenance{.sources = {source_of(snapshot, options)}};
    return {.snapshot = std::move(snapshot), .provenance = std::move(provenance)};
}

PlacedCounts counts_of(const scene::Snapshot& part) {
    PlacedCounts counts{.objects =
                            part.instance_count() + part.lights.size() + part.cameras.size()};
    for (const scene::MeshInstance& instance : part.meshes) {
        counts.primitives += instance.mesh->primitives.size();
    }
    return counts;
}

} // namespace

Asset load_built_in(BuiltIn which, const LoadOptions& options) {
    const Progress progress(options, "building the scene");
    const double voxel_size = options.voxel_size.value_or(default_voxel_size);
    Asset asset = asset_of(which == BuiltIn::terrain  ? terrain_world(voxel_size, options)
                           : which == BuiltIn::street ? scene::build_street(voxel_size)
                                                      : blank_world(voxel_size),
                           options, false);
    asset.provenance.sources.front().built_in = which;
    return asset;
}

Asset load_asset(const std::filesystem::path& file, const LoadOptions& options) {
    return count_asset(file, options).build();
}

Counted<Asset> counted(Asset asset) {
    const PlacedCounts counts = counts_of(asset.snapshot);
    return {counts, [asset = std::move(asset)]() mutable { return std::move(asset); }};
}

Counted<Asset> count_asset(const std::filesystem::path& file, const LoadOptions& options) {
    const FileKind kind = kind_of(file);
    if (kind == FileKind::vox) {
        return counted(load_vox_files({&file, 1}, options));
    }
    const Progress progress(options, "reading files");
    const auto stamped = [=, stamp = FileStamp(file)](scene::Snapshot snapshot) {
        Asset asset = asset_of(std::move(snapshot), options, kind == FileKind::minecraft);
        asset.provenance.sources.front().files = {stamp};
        return asset;
    };
    return naming(file, [&]() -> Counted<Asset> {
        if (kind == FileKind::gltf) {
            Counted<scene::Snapshot> model = count_gltf(file, options);
            return {model.counts,
                    [=, build = std::move(model.build)] { return stamped(naming(file, build)); }};
        }
        if (kind == FileKind::obj) {
            return counted(stamped(load_obj(file, options)));
        }
        if (kind == FileKind::minecraft) {
            return counted(stamped(load_minecraft(file, options)));
        }
        throw InputError("not a .vox, .gltf, .glb, .obj, .schem, .litematic or .schematic file");
    });
}

Asset load_vox_files(std::span<const std::filesystem::path> files, const LoadOptions& options) {
    scene::check_material_count(files.size() * vox::color_count);
    const double voxel_size = options.voxel_size.value_or(default_voxel_size);
    std::vector<FileStamp> stamps(files.begin(), files.end());
    std::shared_ptr<const vox::File> first_file;
    scene::Snapshot snapshot;
    scene::Surroundings surroundings;
    vox::Placement placement;
    Progress progress(options, "reading files", files.size());
    for (const std::filesystem::path& path : files) {
        naming(path, [&] {
            vox::File file = vox::parse_file(read_file(path, max_model_bytes));
            const auto material_base =
                static_cast<scene::MaterialId>(snapshot.materials.size() - 1);
            std::ranges::copy(vox::materials_of(file, voxel_size),
                              std::back_inserter(snapshot.materials));
            std::ranges::copy(vox::cameras_of(file, voxel_size),
                              std::back_inserter(snapshot.cameras));
            surroundings = surroundings.over(vox::surroundings_of(file));
            std::vector<vox::Instance> instances = vox::pose(file, options.frame);
            placement.add(std::exchange(file.models, std::vector<vox::Model>(file.models.size())),
                          std::move(instances), material_base);
            if (!first_file) {
                first_file = std::make_shared<const vox::File>(std::move(file));
            }
        });
        progress.advance();
    }
    snapshot.grids = scene::upright_grid(placement.build(options), voxel_size);
    for (scene::GridInstance& grid : snapshot.grids) {
        grid.name = files.front().stem();
    }
    Asset asset = asset_of(std::move(snapshot), options, false);
    asset.surroundings = surroundings;
    asset.provenance.sources.front().files = std::move(stamps);
    asset.provenance.sources.front().vox = first_file;
    return asset;
}

} // namespace luxel::io
