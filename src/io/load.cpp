#include "io/load.hpp"

#include "core/own_tasks.hpp"
#include "io/asset.hpp"
#include "io/error_context.hpp"
#include "io/scene_file/scene_file.hpp"
#include "luxel/file_kind.hpp"
#include "scene/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace luxel::io {
namespace {

namespace fs = std::filesystem;

struct Loaded {
    Asset asset;
    bool is_scene_file = false;
};

/// All .vox files make one asset, which comes first so that a palette index is a material's number.
std::vector<Loaded> load_files(std::span<const fs::path> files, const LoadOptions& options) {
    std::vector<fs::path> vox_files;
    std::vector<fs::path> others;
    for (const fs::path& file : files) {
        (kind_of(file) == FileKind::vox ? vox_files : others).push_back(file);
    }
    std::vector<Loaded> loaded;
    if (!vox_files.empty()) {
        loaded.push_back({load_vox_files(vox_files, options)});
    }
    for (const fs::path& file : others) {
        const bool is_scene_file = kind_of(file) == FileKind::scene_file;
        loaded.push_back(
            {is_scene_file ? load_scene_file(file, options) : load_asset(file, options),
             is_scene_file});
    }
    return loaded;
}

} // namespace

void validate(const LoadOptions& options) {
    const double voxel_size = options.voxel_size.value_or(default_voxel_size);
    if (std::isnan(voxel_size) || voxel_size < min_voxel_size || voxel_size > max_voxel_size) {
        throw InputError(fmt::format("the voxel size is {}; it must be from {} to {} metres",
                                     voxel_size, min_voxel_size, max_voxel_size));
    }
    if (!std::isfinite(options.time.value_or(0.0))) {
        throw InputError("the time must be finite");
    }
}

scene::Snapshot load_scene(std::span<const fs::path> files, const LoadOptions& options) {
    validate(options);
    scene::Assembly assembly;
    const auto provenance = std::make_shared<Provenance>();
    scene::Surroundings of_scene_files;
    scene::Surroundings of_assets;
    for (const auto& [asset, is_scene_file] :
         with_own_tasks([&] { return load_files(files, options); })) {
        provenance->append(asset.provenance, assembly.append(asset.snapshot));
        scene::Surroundings& asked = is_scene_file ? of_scene_files : of_assets;
        asked = asked.over(asset.surroundings);
    }
    scene::Snapshot snapshot = std::move(assembly).build();
    scene::surround(snapshot, of_scene_files.over(of_assets));
    snapshot.provenance = provenance;
    return snapshot;
}

scene::Snapshot load_scene(BuiltIn which, const LoadOptions& options) {
    validate(options);
    Asset asset = with_own_tasks([&] { return load_built_in(which, options); });
    asset.snapshot.provenance = std::make_shared<const Provenance>(std::move(asset.provenance));
    return std::move(asset.snapshot);
}

} // namespace luxel::io
