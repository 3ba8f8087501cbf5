#include "render/raster/scene_batches.hpp"

#include "gpu/draw_command.h"
#include "luxel/error.hpp"
#include "render/raster/mesh_batches.hpp"
#include "scene/changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace luxel::render {
namespace {

const surface::Layout& layout_shown_by(const DeviceScene& scene) {
    const surface::Layout& layout = scene.layout();
    if (layout.snapshot != scene.shared_snapshot() ||
        layout.voxels.corners != scene.tree_corners()) {
        throw BudgetError("the rasteriser cannot take up a scene whose edit waits for room");
    }
    return layout;
}

bool are_in_one_order(const std::vector<shared::Part>& some,
                      const std::vector<shared::Part>& others) {
    return std::ranges::equal(some, others, {}, &shared::Part::instance, &shared::Part::instance);
}

/// One submission draws them all, and an H200 takes 130 ms over so many.
void check_count(std::span<const shared::Batch> quads, const surface::MeshLayout& meshes) {
    constexpr std::uint64_t most = 1U << 23U;
    std::uint64_t count = 0;
    for (const shared::Batch& batch : quads) {
        count += batch.count;
    }
    for (const surface::BodyPlacement& placed : meshes.placements) {
        for (const surface::Body::Piece& piece : meshes.bodies[placed.body].pieces) {
            count += piece.triangle_count;
        }
    }
    if (count > most) {
        throw BudgetError(
            fmt::format("the rasteriser draws at most {} quads and triangles, and the "
                        "scene has {}; primary visibility by rays takes any number",
                        most, count));
    }
}

} // namespace

SceneBatches::SceneBatches(gpu::Device& device, const Stage& stage, const TracerSettings& settings)
    : materials_(stage.settings().materials),
      region_side_(static_cast<float>(scene::brick_side << static_cast<int>(settings.region))),
      quad_layout_(layout_shown_by(stage.scene()), settings) {
    catch_up(device, stage.scene());
}

bool SceneBatches::can_follow(const Stage& stage) const {
    return scene::is_same_world(*snapshot_, stage.scene().snapshot()) &&
           materials_ == stage.settings().materials;
}

void SceneBatches::follow(gpu::Device& device, const DeviceScene& scene) {
    // Shaders read the instances' transforms from the scene, so a move changes no batch.
    constexpr auto cells = &scene::GridInstance::grid;
    if (!std::ranges::equal(snapshot_->grids, scene.snapshot().grids, {}, cells, cells) ||
        tree_corners_ != scene.tree_corners() ||
        !are_in_one_order(parts_, scene.layout().meshes.parts)) {
        quad_layout_.follow(layout_shown_by(scene));
        catch_up(device, scene);
    }
}

std::vector<shared::Batch> SceneBatches::quad_batches(const surface::Layout& layout) const {
    std::vector<shared::Batch> batches;
    for (const auto& [region, patch] : quad_layout_.placed(layout)) {
        for (std::uint32_t done = 0; done < patch->quad_count; done += shared::most_in_a_batch) {
            batches.push_back(
                {.low = glm::vec3(0.0F),
                 .owner = region.grid,
                 .high = glm::vec3(region_side_),
                 .first = region.first_quad + done,
                 .corner = region.corner,
                 .count = std::min(shared::most_in_a_batch, patch->quad_count - done)});
        }
    }
    return batches;
}

void SceneBatches::catch_up(gpu::Device& device, const DeviceScene& scene) {
    const surface::Layout& layout = scene.layout();
    const std::vector<shared::Part>& parts = layout.meshes.parts;
    std::vector<shared::Batch> all = quad_batches(layout);
    check_count(all, layout.meshes);
    std::vector<shared::Batch> of_meshes = are_in_one_order(parts_, parts)
                                               ? mesh_batches_
                                               : mesh_batches(scene.snapshot(), layout.meshes);
    all.insert(all.end(), of_meshes.begin(), of_meshes.end());

    constexpr gpu::BufferInfo info{"the rasteriser's geometry", gpu::Category::geometry};
    gpu::Buffer commands = commands_;
    const std::size_t command_bytes = all.size() * sizeof(shared::DrawCommand);
    if (command_bytes > (commands ? commands.size() : 0)) {
        commands = device.create_buffer(command_bytes + (command_bytes / 4), info);
    }
    gpu::Update update(device, staging_);
    update.patch(quads_, quad_layout_.quads, info);
    update.write(batches_, all, info);
    update.commit();

    snapshot_ = scene.shared_snapshot();
    tree_corners_ = scene.tree_corners();
    parts_ = parts;
    mesh_batches_ = std::move(of_meshes);
    count_ = static_cast<std::uint32_t>(all.size());
    commands_ = std::move(commands);
}

shared::Raster SceneBatches::bound(gpu::Pass& pass, shared::Raster parameters) const {
    parameters.batches = pass.read(batches_);
    parameters.quads = pass.read(quads_);
    parameters.batch_count = count_;
    parameters.quad_batch_count = count_ - static_cast<std::uint32_t>(mesh_batches_.size());
    return parameters;
}

} // namespace luxel::render
