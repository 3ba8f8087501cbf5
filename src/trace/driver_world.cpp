#include "gpu/acceleration.hpp"
#include "luxel/error.hpp"
#include "trace/quad_layout.hpp"
#include "trace/world.hpp"

#include <fmt/core.h>

namespace luxel::trace {
namespace {

constexpr std::size_t instance_numbers = 1U << 24U;

std::vector<gpu::BottomLevel> build_patches(gpu::Device& device, const QuadLayout& quads) {
    const auto corners =
        device.upload(quads.corners, {"the quads' corners", gpu::Category::scratch});
    const auto indices =
        device.upload(quads.indices, {"the quads' indices", gpu::Category::scratch});
    std::vector<gpu::Geometries> structures;
    for (const QuadLayout::Patch& patch : quads.patches) {
        structures.push_back({{.vertices = corners,
                               .first_vertex = 4 * std::uint64_t{patch.first_quad},
                               .vertex_count = 4 * patch.quad_count,
                               .indices = indices,
                               .triangle_count = 2 * patch.quad_count}});
    }
    return gpu::build_bottom_levels(device, structures);
}

std::vector<gpu::BottomLevel> build_bodies(gpu::Device& device, const surface::MeshLayout& meshes,
                                           const surface::DeviceSurfaces& surfaces) {
    std::vector<gpu::Geometries> structures;
    for (const surface::Body& body : meshes.bodies) {
        structures.emplace_back();
        for (const surface::Body::Piece& piece : body.pieces) {
            structures.back().push_back({.vertices = surfaces.vertices(),
                                         .vertex_stride = sizeof(shared::MeshVertex),
                                         .first_vertex = piece.first_vertex,
                                         .vertex_count = piece.vertex_count,
                                         .indices = surfaces.triangles(),
                                         .first_triangle = piece.first_triangle,
                                         .triangle_count = piece.triangle_count,
                                         .is_opaque = (piece.flags & shared::part_has_alpha) == 0});
        }
    }
    return gpu::build_bottom_levels(device, structures);
}

class DriverWorld final : public World {
public:
    DriverWorld(gpu::Device& device, const surface::Layout& layout,
                const surface::DeviceSurfaces& surfaces, const TracerSettings& settings) {
        const QuadLayout quads(layout, settings);
        if (quads.regions.size() + layout.meshes.parts.size() > instance_numbers) {
            throw DeviceError(
                fmt::format("the scene has {} regions, too many for the driver; use larger "
                            "regions or the compute tracer",
                            quads.regions.size()));
        }
        const auto region_count = static_cast<std::uint32_t>(quads.regions.size());
        regions_ = device.upload(quads.regions, {"regions", gpu::Category::geometry});
        quads_ = device.upload(quads.quads, {"quads", gpu::Category::geometry});

        std::vector<gpu::StructureInstance> instances;
        const auto patches = build_patches(device, quads);
        for (std::uint32_t index = 0; index < region_count; ++index) {
            const shared::QuadRegion& region = quads.regions[index];
            instances.push_back(
                {.geometry = patches[quads.patch_of[index]],
                 .world_from_object = render_from_cells(layout, region.grid, region.corner),
                 .number = index});
        }
        const auto bodies = build_bodies(device, layout.meshes, surfaces);
        for (const surface::BodyPlacement& placed : layout.meshes.placements) {
            instances.push_back({.geometry = bodies[placed.body],
                                 .world_from_object = placed.render_from_object,
                                 .number = region_count + placed.first_part,
                                 .culls_backs = false});
        }
        structure_ = gpu::build_top_level(device, instances);

        const double room = 8.0 * layout.parameters.coarsest_cell;
        parameters_ = {.low = layout.bounds.min - layout.origin - room,
                       .high = layout.bounds.max - layout.origin + room,
                       .region_count = region_count};
    }

    void bind(gpu::Pass& pass) const override {
        shared::DriverWorld bound = parameters_;
        bound.structure = pass.trace(structure_);
        bound.regions = pass.read(regions_);
        bound.quads = pass.read(quads_);
        pass.set("driver_world", bound);
    }

private:
    shared::DriverWorld parameters_{};
    gpu::Buffer regions_;
    gpu::Buffer quads_;
    gpu::TopLevel structure_;
};

} // namespace

std::unique_ptr<World> build_driver_world(gpu::Device& device, const surface::Layout& layout,
                                          const surface::DeviceSurfaces& surfaces,
                                          const TracerSettings& settings) {
    return std::make_unique<DriverWorld>(device, layout, surfaces, settings);
}

} // namespace luxel::trace
