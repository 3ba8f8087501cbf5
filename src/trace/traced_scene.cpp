#include "trace/traced_scene.hpp"

#include "luxel/error.hpp"
#include "scene/lone_grid.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace luxel::trace {
namespace {

std::string name_of(Tracer tracer) {
    return tracer == Tracer::ray_query     ? "ray_query"
           : tracer == Tracer::rt_pipeline ? "rt_pipeline"
                                           : "compute";
}

} // namespace

Tracer choose_tracer(const DeviceInfo& device, Tracer wanted) {
    // The tree is the fastest on every device that has been measured; see docs/performance.md.
    const Tracer tracer = wanted == Tracer::automatic ? Tracer::compute : wanted;
    if (std::ranges::count(device.tracers, tracer) == 0) {
        std::string name = name_of(tracer);
        std::ranges::replace(name, '_', '-');
        throw DeviceError(fmt::format(
            "{} lacks the {} tracer; the compute tracer runs on any device", device.name, name));
    }
    return tracer;
}

TracedScene::TracedScene(gpu::Device& device, std::shared_ptr<const scene::Snapshot> snapshot,
                         const TracerSettings& settings, const glm::dvec3& eye)
    : snapshot_(std::move(snapshot)), settings_(settings),
      voxels_(device, surface::pack_tree(scene::lone_grid(*snapshot_))) {
    move_eye(device, eye);
}

void TracedScene::move_eye(gpu::Device& device, const glm::dvec3& eye) {
    const scene::CellBox& bounds = scene::lone_grid(*snapshot_).bounds();
    const glm::ivec3 nearest_cell = glm::clamp(eye / scene::lone_voxel_size(*snapshot_),
                                               glm::dvec3(bounds.min), glm::dvec3(bounds.max));
    if (settings_.tracer != Tracer::compute && !(quads_ && quads_->suits(nearest_cell))) {
        quads_ =
            QuadWorld(device, scene::lone_grid(*snapshot_), settings_, tree().corner, nearest_cell);
    }
}

std::string TracedScene::shader_name(std::string_view kernel) const {
    return fmt::format("{}_{}", kernel, name_of(settings_.tracer));
}

void TracedScene::specialise(gpu::Constants& constants) const {
    voxels_.specialise(constants);
}

void TracedScene::bind(gpu::Pass& pass) const {
    voxels_.bind(pass);
    if (quads_) {
        quads_->bind(pass);
    }
}

} // namespace luxel::trace
