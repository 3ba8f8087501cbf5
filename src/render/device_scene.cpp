#include "render/device_scene.hpp"

#include "luxel/stopwatch.hpp"
#include "shade/scene_lights.hpp"

#include <glm/geometric.hpp>

namespace luxel::render {
namespace {

// How far the eye may move from the render origin before floats grow too coarse around it.
constexpr double served_cells = 512.0;
constexpr double served_metres_without_voxels = 64.0;

} // namespace

DeviceScene::DeviceScene(gpu::Device& device, std::shared_ptr<const scene::Snapshot> snapshot,
                         const TracerSettings& tracer, const RenderSettings& settings)
    : snapshot_(std::move(snapshot)), tracer_(tracer.tracer), mode_(settings.materials),
      filter_(settings.texture_filter) {
    const Stopwatch building;
    const surface::Layout layout(*snapshot_, settings);
    bounds_ = layout.bounds;
    origin_ = layout.origin;
    is_lone_grid_ = layout.voxels.is_lone_grid;
    tree_corners_ = layout.voxels.corners;

    shade::BsdfFeatures features;
    for (const scene::Material& material : layout.materials.shown) {
        features.include(material);
        has_media_ |= material.transmission > 0.0F &&
                      material.absorption + material.scattering != glm::vec3(0.0F);
    }
    surfaces_ = std::make_unique<surface::DeviceSurfaces>(device, layout);
    bsdf_tables_ = std::make_unique<shade::BsdfTables>(device, features);
    world_ = tracer_ == Tracer::compute
                 ? trace::build_compute_world(device, layout)
                 : trace::build_driver_world(device, layout, *surfaces_, tracer);
    const shade::SceneLights lights(layout);
    lights_ = std::make_unique<shade::LightTree>(device, lights.emitters, lights.directionals);
    build_seconds_ = building.seconds();
}

bool DeviceScene::suits(const scene::Snapshot& snapshot, const RenderSettings& settings) const {
    const double cell = surfaces_->parameters().coarsest_cell;
    const double served = cell > 0.0 ? served_cells * cell : served_metres_without_voxels;
    return &snapshot == snapshot_.get() && settings.materials == mode_ &&
           settings.texture_filter == filter_ &&
           glm::distance(surface::render_origin(bounds_, settings.camera.eye), origin_) <= served;
}

std::string DeviceScene::shader_name(std::string_view kernel) const {
    return trace::shader_name(kernel, tracer_, surfaces_->has_textures());
}

void DeviceScene::specialise(gpu::Constants& constants) const {
    constants["has_media"] = has_media_;
    surfaces_->specialise(constants);
    bsdf_tables_->specialise(constants);
    lights_->specialise(constants);
}

void DeviceScene::bind(gpu::Pass& pass) const {
    surfaces_->bind(pass);
    world_->bind(pass);
    bsdf_tables_->bind(pass);
    lights_->bind(pass);
}

} // namespace luxel::render
