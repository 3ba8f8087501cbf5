#include "render/raster/scene_batches.hpp"

#include "gpu/draw_command.h"
#include "render/raster/mesh_batches.hpp"
#include "scene/changes.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace luxel::render {

void SceneBatches::follow(gpu::Device& device, const Stage& stage) {
    const DeviceScene& scene = stage.scene();
    const scene::Snapshot& snapshot = scene.snapshot();
    const std::vector<shared::Part>& parts = scene.parts();
    const bool is_same_world = snapshot_ && scene::is_same_world(*snapshot_, snapshot) &&
                               materials_ == stage.settings().materials;
    const bool keeps_parts =
        is_same_world &&
        std::ranges::equal(parts_, parts, {}, &shared::Part::instance, &shared::Part::instance);
    const bool keeps_cells =
        is_same_world && std::ranges::equal(snapshot_->grids, snapshot.grids, {},
                                            &scene::GridInstance::grid, &scene::GridInstance::grid);
    if (keeps_parts && keeps_cells && tree_corners_ == scene.tree_corners()) {
        snapshot_ = scene.shared_snapshot();
        return;
    }

    QuadPool pool = (is_same_world ? pool_ : QuadPool(settings_))
                        .following(device, snapshot.grids, scene.shown_materials());
    std::vector<shared::Batch> of_meshes =
        keeps_parts ? mesh_batches_ : mesh_batches(snapshot, parts);
    std::vector<shared::Batch> all = pool.batches(scene.tree_corners());
    all.insert(all.end(), of_meshes.begin(), of_meshes.end());
    constexpr gpu::BufferInfo info{"the rasteriser's batches", gpu::Category::geometry};
    gpu::Buffer batches = device.upload(all, info);
    const std::size_t command_bytes = all.size() * sizeof(shared::DrawCommand);
    if (command_bytes > (commands_ ? commands_.size() : 0)) {
        commands_ = device.create_buffer(command_bytes + (command_bytes / 8), info);
    }

    batches_ = std::move(batches);
    count_ = static_cast<std::uint32_t>(all.size());
    pool_ = std::move(pool);
    mesh_batches_ = std::move(of_meshes);
    snapshot_ = scene.shared_snapshot();
    materials_ = stage.settings().materials;
    tree_corners_ = scene.tree_corners();
    parts_ = parts;
}

shared::Raster SceneBatches::bound(gpu::Pass& pass, shared::Raster parameters) const {
    parameters.batches = pass.read(batches_);
    parameters.quads = pass.read(pool_.quads());
    parameters.batch_count = count_;
    parameters.quad_batch_count = count_ - static_cast<std::uint32_t>(mesh_batches_.size());
    return parameters;
}

} // namespace luxel::render
