#include "surface/device_surfaces.hpp"

#include "scene/mip_chain.hpp"

#include <oneapi/tbb/parallel_for.h>

namespace luxel::surface {
namespace {

constexpr gpu::BufferInfo voxel_info{"the voxels", gpu::Category::geometry};
constexpr gpu::BufferInfo mesh_info{"the meshes", gpu::Category::geometry};
constexpr gpu::BufferInfo material_info{"the materials", gpu::Category::materials};

std::shared_ptr<const gpu::TextureTable>
upload_textures(gpu::Device& device, const MaterialLayout& materials, bool with_mip_levels) {
    std::vector<gpu::TextureImage> images(materials.images.size());
    std::vector<std::vector<scene::Texture>> mip_levels(images.size());
    tbb::parallel_for(std::size_t{0}, images.size(), [&](std::size_t index) {
        const auto& [texture, is_srgb] = materials.images[index];
        images[index] = {texture->width, texture->height, is_srgb, {texture->texels}};
        if (with_mip_levels) {
            mip_levels[index] = scene::smaller_levels(*texture, is_srgb);
        }
        for (const scene::Texture& level : mip_levels[index]) {
            images[index].levels.emplace_back(level.texels);
        }
    });
    return gpu::upload_textures(device, images, materials.views);
}

gpu::Constants features_of(const Layout& layout, std::uint32_t part_flags, bool filters_textures) {
    std::uint32_t texture_slots = 0;
    bool has_emitters = false;
    for (const shared::Material& material : layout.materials.records.values()) {
        texture_slots |= material.texture_slots;
        has_emitters |= material.emission != glm::vec3(0.0F) ||
                        (material.flags & shared::material_is_unlit) != 0;
    }
    return {{"has_voxels", layout.voxels.grids.size() > 0},
            {"has_meshes", !layout.meshes.parts.empty()},
            {"is_lone_grid", layout.voxels.is_lone_grid},
            {"has_instancing", layout.meshes.has_instancing},
            {"has_vertex_extras", (part_flags & shared::part_has_extras) != 0},
            {"has_alpha", (part_flags & shared::part_has_alpha) != 0},
            {"has_solid_meshes", (part_flags & shared::part_is_solid) != 0},
            {"has_emitters", has_emitters},
            {"has_clear_voxels", layout.materials.has_clear_voxels},
            {"tree_levels", layout.voxels.trees.levels()},
            {"filters_textures", filters_textures},
            {"texture_slots_in_use", texture_slots}};
}

} // namespace

DeviceSurfaces::DeviceSurfaces(gpu::Device& device, const Layout& layout)
    : parts_(device.upload(layout.meshes.parts, mesh_info)),
      triangles_(device.upload(layout.meshes.triangles, mesh_info)),
      vertices_(device.upload(layout.meshes.vertices, mesh_info)),
      extras_(device.upload(layout.meshes.extras, mesh_info)),
      texture_uses_(device.upload(layout.materials.texture_uses, material_info)) {
    for (const shared::Part& part : layout.meshes.parts) {
        part_flags_ |= part.flags;
    }
}

void DeviceSurfaces::follow(gpu::Update& update, Layout& layout, TextureFilter filter) {
    update.patch(nodes_, layout.voxels.trees.nodes, voxel_info);
    update.patch(leaves_, layout.voxels.trees.blocks.words, voxel_info);
    update.patch(grids_, layout.voxels.grids, voxel_info);
    update.patch(transforms_, layout.meshes.transforms, mesh_info);
    update.patch(materials_, layout.materials.records, material_info);

    const bool has_images = !layout.materials.images.empty();
    const bool filters = has_images && filter == TextureFilter::ray_cone;
    if (has_images && (!textures_ || (filters && !has_mip_levels_))) {
        update.on_commit(
            [this, filters, table = upload_textures(update.device(), layout.materials, filters)] {
                textures_ = table;
                has_mip_levels_ = filters;
            });
    }
    update.on_commit([this, parameters = layout.parameters,
                      constants = features_of(layout, part_flags_, filters)]() mutable {
        parameters_ = parameters;
        constants_ = std::move(constants);
    });
}

void DeviceSurfaces::specialise(gpu::Constants& constants) const {
    constants.insert(constants_.begin(), constants_.end());
}

void DeviceSurfaces::bind(gpu::Pass& pass) const {
    shared::Surfaces bound = parameters_;
    bound.nodes = pass.read(nodes_);
    bound.leaves = pass.read(leaves_);
    bound.grids = pass.read(grids_);
    bound.parts = pass.read(parts_);
    bound.transforms = pass.read(transforms_);
    bound.triangles = pass.read(triangles_);
    bound.vertices = pass.read(vertices_);
    bound.extras = pass.read(extras_);
    bound.materials = pass.read(materials_);
    bound.texture_uses = pass.read(texture_uses_);
    pass.set("surfaces", bound);
    if (textures_) {
        pass.sample(textures_);
    }
}

} // namespace luxel::surface
