#include "surface/layout.hpp"

#include "luxel/error.hpp"
#include "scene/changes.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace luxel::surface {
namespace {

constexpr std::uint32_t triangle_number_bits = 32;
// Areas and squared distances within this are still floats.
constexpr double widest_scene = 1e15;
// How far the eye may move from the render origin before floats grow too coarse around it.
constexpr double served_cells = 512.0;
constexpr double served_metres_without_voxels = 64.0;
// Baking meshes anew would stall a walk. At this distance floats still resolve 0.1 mm.
constexpr double served_metres_in_realtime = 1024.0;

template <typename... Arrays> std::uint64_t bytes_of(const Arrays&... arrays) {
    return (std::span(arrays).size_bytes() + ...);
}

Bounds checked(const Bounds& bounds) {
    if (!bounds.empty() && !(glm::distance(bounds.min, bounds.max) <= widest_scene)) {
        throw InputError(fmt::format("the scene is more than {:g} metres across", widest_scene));
    }
    return bounds;
}

/// Floats are finest at the origin, so it is the point within `bounds` that is nearest to the eye.
glm::dvec3 render_origin(const Bounds& bounds, const glm::dvec3& eye) {
    return bounds.empty() ? eye : glm::clamp(eye, bounds.min, bounds.max);
}

/// Adds the box around a grid, or around a mesh that is not baked.
void include_instance(const scene::Snapshot& world, const MeshLayout& meshes, std::size_t instance,
                      Bounds& bounds) {
    Bounds box;
    if (instance >= world.grids.size()) {
        box = meshes.box_of(instance - world.grids.size());
    } else if (const CellBox& cells = world.grids[instance].grid->bounds(); !cells.empty()) {
        box = {cells.min, cells.max};
    }
    for (std::size_t corner = 0; corner < 8 && !box.empty(); ++corner) {
        const glm::dvec3 point =
            glm::mix(box.min, box.max, glm::bvec3(scene::cube_position(corner, 1)));
        bounds.include(world.transform_of(instance) * glm::dvec4(point, 1.0));
    }
}

} // namespace

Layout::Layout(std::shared_ptr<const scene::Snapshot> world, const RenderSettings& settings)
    : snapshot(std::move(world)), bounds(checked(snapshot->bounds())),
      origin(render_origin(bounds, settings.camera.eye)), materials(*snapshot, settings.materials),
      voxels(*snapshot, origin), meshes(*snapshot, materials.shown, origin) {
    fill_parameters();
}

bool Layout::is_near(const glm::dvec3& from, const RenderSettings& settings) const {
    const double cell = parameters.coarsest_cell;
    const double served = cell > 0.0                        ? served_cells * cell
                          : settings.mode == Mode::realtime ? served_metres_in_realtime
                                                            : served_metres_without_voxels;
    return glm::distance(render_origin(bounds, settings.camera.eye), from) <= served;
}

bool Layout::can_follow(const scene::Snapshot& next, const RenderSettings& settings) const {
    return scene::has_same_shapes(*snapshot, next) && settings.materials == materials.mode &&
           (!meshes.has_baked || is_near(origin, settings)) &&
           (&next == snapshot.get() || !meshes.moves_baked(*snapshot, next));
}

void Layout::follow(std::shared_ptr<const scene::Snapshot> next, const RenderSettings& settings) {
    const scene::Changes changes = scene::changes_between(*snapshot, *next);
    Bounds grown = bounds;
    bool rearranges = !changes.moved.empty();
    for (const std::uint32_t instance : changes.moved) {
        include_instance(*next, meshes, instance, grown);
    }
    for (const auto& [instance, bricks] : changes.grids) {
        if (next->grids[instance].grid->bounds() != snapshot->grids[instance].grid->bounds()) {
            include_instance(*next, meshes, instance, grown);
            rearranges = true;
        }
    }
    bounds = checked(grown);

    materials.follow(*snapshot, *next, changes.materials);
    snapshot = std::move(next);
    if (!meshes.has_baked && !is_near(origin, settings)) {
        origin = render_origin(bounds, settings.camera.eye);
        rearranges = true;
    }
    for (const auto& [instance, bricks] : changes.grids) {
        materials.show_cells(*snapshot, instance, bricks);
    }
    voxels.follow(*snapshot, origin);
    if (rearranges) {
        meshes.follow(*snapshot, origin);
        ++arrangement;
    }
    fill_parameters();
}

void Layout::fill_parameters() {
    parameters = {.grid_count = static_cast<std::uint32_t>(voxels.grids.size())};
    glm::uvec3& bits = parameters.cell_bits;
    for (std::size_t index = 0; index < voxels.grids.size(); ++index) {
        const glm::uvec3 room = voxels.trees.shape_of(index).room.size();
        for (int axis = 0; axis < 3; ++axis) {
            bits[axis] = std::max<std::uint32_t>(bits[axis], std::bit_width(room[axis]));
        }
        const shared::LinearMap& edges = voxels.grids[index].render_from_cells;
        parameters.coarsest_cell = std::max({parameters.coarsest_cell, glm::length(edges.x),
                                             glm::length(edges.y), glm::length(edges.z)});
    }
    parameters.instance_shift =
        shared::face_bits + std::max(bits.x + bits.y + bits.z, triangle_number_bits);
    if (voxels.is_lone_grid) {
        parameters.lone_grid = voxels.grids[0];
    }

    const std::uint64_t most_instances = std::uint64_t{1} << (64 - parameters.instance_shift);
    if (snapshot->instance_count() > most_instances) {
        throw InputError(fmt::format("beside so wide a voxel world, a scene may have {} instances",
                                     most_instances));
    }
}

std::uint64_t Layout::device_bytes() const {
    std::uint64_t bytes = bytes_of(voxels.trees.nodes.values(), voxels.trees.blocks.words.values(),
                                   voxels.grids.values(), meshes.vertices, meshes.extras,
                                   meshes.triangles, meshes.parts, meshes.transforms.values(),
                                   materials.records.values(), materials.texture_uses);
    for (const MaterialLayout::Image& image : materials.images) {
        bytes += image.texture->texels.size();
    }
    return bytes;
}

} // namespace luxel::surface
