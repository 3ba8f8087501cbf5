#include "render/device_scene.hpp"

#include "scene/solids.hpp"
#include "shade/smoothness.hpp"

#include <utility>

namespace luxel::render {

DeviceScene::DeviceScene(gpu::Device& device, std::shared_ptr<const scene::Snapshot> snapshot,
                         const TracerSettings& tracer, const RenderSettings& settings)
    : tracer_(tracer.tracer), layout_(std::move(snapshot), settings), surfaces_(device, layout_),
      world_(tracer_ == Tracer::compute
                 ? trace::build_compute_world(device, layout_)
                 : trace::build_driver_world(device, layout_, surfaces_, tracer)),
      lights_(device, shade::directional_lights(*layout_.snapshot)) {
    catch_up(device, settings.texture_filter);
    if (!shade::SceneLights::needs_vertices(layout_, *layout_.snapshot)) {
        layout_.meshes.forget_vertices();
    }
    build_seconds_ = building_.seconds();
}

bool DeviceScene::follow(gpu::Device& device, std::shared_ptr<const scene::Snapshot> snapshot,
                         const RenderSettings& settings) {
    const bool lacks_vertices = layout_.meshes.vertices.empty() && snapshot != layout_.snapshot;
    if (!layout_.can_follow(*snapshot, settings) ||
        (lacks_vertices && shade::SceneLights::needs_vertices(layout_, *snapshot))) {
        return false;
    }
    if (snapshot == shown_.snapshot && settings.texture_filter == shown_.filter &&
        layout_.is_near(shown_.origin, settings)) {
        return true;
    }
    building_ = {};
    layout_.follow(std::move(snapshot), settings);
    catch_up(device, settings.texture_filter);
    ++work_.updates;
    build_seconds_ = building_.seconds();
    return true;
}

void DeviceScene::catch_up(gpu::Device& device, TextureFilter filter) {
    scene_lights_.follow(layout_);

    gpu::Update update(device, staging_);
    world_->follow(update, layout_);
    surfaces_.follow(update, layout_, filter);
    lights_.follow(update, scene_lights_.tree, layout_.origin - scene_lights_.origin());

    Shown next{.snapshot = layout_.snapshot,
               .filter = filter,
               .origin = layout_.origin,
               .is_lone_grid = layout_.voxels.is_lone_grid,
               .tree_corners = layout_.voxels.corners,
               .solids = {*layout_.snapshot, layout_.materials.shown, shown_.solids}};
    shade::BsdfFeatures features;
    for (const scene::Material& material : layout_.materials.shown) {
        features.include(material);
        next.casts_caustics =
            next.casts_caustics || shade::casts_caustics(material, *layout_.snapshot);
        next.has_media |= material.transmission > 0.0F && scene::is_murky(material);
    }
    auto tables = bsdf_tables_ && bsdf_tables_->features() == features
                      ? bsdf_tables_
                      : std::make_shared<const shade::BsdfTables>(device, features);
    update.on_commit([this, next = std::move(next), tables = std::move(tables)]() mutable {
        shown_ = std::move(next);
        bsdf_tables_ = std::move(tables);
    });
    update.commit();
    work_.patched_bytes += update.patched_bytes();
}

DeviceScene::Work DeviceScene::work() const {
    Work work = work_;
    work.emitters = scene_lights_.tree.emitters_built();
    work.world = world_->work();
    return work;
}

std::string DeviceScene::shader_name(std::string_view kernel) const {
    return trace::shader_name(kernel, tracer_, surfaces_.has_textures());
}

void DeviceScene::specialise(gpu::Constants& constants) const {
    constants["has_media"] = shown_.has_media;
    surfaces_.specialise(constants);
    bsdf_tables_->specialise(constants);
    lights_.specialise(constants);
}

void DeviceScene::bind(gpu::Pass& pass) const {
    surfaces_.bind(pass);
    world_->bind(pass);
    bsdf_tables_->bind(pass);
    lights_.bind(pass);
}

} // namespace luxel::render
