#include "surface/device_surfaces.hpp"

namespace luxel::surface {
namespace {

gpu::Constants features_of(const Layout& layout) {
    std::uint32_t part_flags = 0;
    for (const shared::Part& part : layout.meshes.parts) {
        part_flags |= part.flags;
    }
    std::uint32_t texture_slots = 0;
    bool has_emitters = false;
    for (const shared::Material& material : layout.materials.records) {
        texture_slots |= material.texture_slots;
        has_emitters |= material.emission != glm::vec3(0.0F) ||
                        (material.flags & shared::material_is_unlit) != 0;
    }
    return {{"has_voxels", !layout.voxels.grids.empty()},
            {"has_meshes", !layout.meshes.parts.empty()},
            {"is_lone_grid", layout.voxels.is_lone_grid},
            {"has_instancing", layout.meshes.has_instancing},
            {"has_vertex_extras", (part_flags & shared::part_has_extras) != 0},
            {"has_alpha", (part_flags & shared::part_has_alpha) != 0},
            {"has_solid_meshes", (part_flags & shared::part_is_solid) != 0},
            {"has_emitters", has_emitters},
            {"has_clear_voxels", layout.materials.has_clear_voxels},
            {"tree_levels", layout.voxels.trees.levels},
            {"filters_textures", !layout.materials.mip_levels.empty()},
            {"texture_slots_in_use", texture_slots}};
}

} // namespace

DeviceSurfaces::DeviceSurfaces(gpu::Device& device, const Layout& layout)
    : parameters_(layout.parameters), constants_(features_of(layout)),
      host_parts_(layout.meshes.parts), shown_(layout.materials.shown) {
    constexpr gpu::BufferInfo voxels{"the voxels", gpu::Category::geometry};
    constexpr gpu::BufferInfo meshes{"the meshes", gpu::Category::geometry};
    constexpr gpu::BufferInfo materials{"the materials", gpu::Category::materials};
    nodes_ = device.upload(layout.voxels.trees.nodes, voxels);
    leaves_ = device.upload(layout.voxels.trees.leaves, voxels);
    grids_ = device.upload(layout.voxels.grids, voxels);
    parts_ = device.upload(layout.meshes.parts, meshes);
    transforms_ = device.upload(layout.meshes.transforms, meshes);
    triangles_ = device.upload(layout.meshes.triangles, meshes);
    vertices_ = device.upload(layout.meshes.vertices, meshes);
    extras_ = device.upload(layout.meshes.extras, meshes);
    materials_ = device.upload(layout.materials.records, materials);
    texture_uses_ = device.upload(layout.materials.texture_uses, materials);
    if (!layout.materials.views.empty()) {
        textures_ = gpu::upload_textures(device, layout.materials.images, layout.materials.views);
    }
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
