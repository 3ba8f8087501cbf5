#include "gpu/acceleration.hpp"
#include "luxel/error.hpp"
#include "trace/quad_layout.hpp"
#include "trace/world.hpp"

#include <fmt/core.h>

#include <ranges>
#include <unordered_set>
#include <utility>

namespace luxel::trace {
namespace {

constexpr std::size_t instance_numbers = 1U << 24U;

/// Gives each patch its structure.
void build_patches(gpu::Device& device, const QuadLayout& quads,
                   std::span<QuadLayout::Patch* const> patches) {
    std::vector<glm::vec3> corners;
    // Every patch's triangles use the start of this one list.
    std::vector<std::uint32_t> indices;
    for (const QuadLayout::Patch* patch : patches) {
        quads.append_corners(*patch, corners);
        for (auto first = static_cast<std::uint32_t>(indices.size() / 6 * 4);
             first < 4 * patch->quad_count; first += 4) {
            indices.insert(indices.end(),
                           {first, first + 1, first + 2, first, first + 2, first + 3});
        }
    }
    gpu::Triangles triangles{
        .vertices = device.upload(corners, {"the quads' corners", gpu::Category::scratch}),
        .indices = device.upload(indices, {"the quads' indices", gpu::Category::scratch})};
    std::vector<gpu::Geometries> geometries;
    for (const QuadLayout::Patch* patch : patches) {
        triangles.first_vertex += std::exchange(triangles.vertex_count, 4 * patch->quad_count);
        triangles.triangle_count = 2 * patch->quad_count;
        geometries.push_back({triangles});
    }
    const std::vector<gpu::BottomLevel> structures = gpu::build_bottom_levels(device, geometries);
    for (std::size_t index = 0; index < patches.size(); ++index) {
        patches[index]->structure = structures[index];
    }
}

/// Some of a body's pieces, which share a structure.
struct Limb {
    std::uint32_t first_piece = 0;
    gpu::BottomLevel structure;
};

/// Only a vast body has more than one limb.
std::vector<std::vector<Limb>> build_bodies(gpu::Device& device, const surface::MeshLayout& meshes,
                                            const surface::DeviceSurfaces& surfaces) {
    std::vector<std::vector<Limb>> bodies;
    std::vector<gpu::Geometries> geometries;
    for (const surface::Body& body : meshes.bodies) {
        std::vector<Limb>& limbs = bodies.emplace_back();
        std::uint32_t room = 0;
        for (std::uint32_t rank = 0; rank < body.pieces.size(); ++rank) {
            const surface::Body::Piece& piece = body.pieces[rank];
            if (piece.triangle_count > room) {
                limbs.push_back({.first_piece = rank});
                geometries.emplace_back();
                room = surface::most_triangles_at_once;
            }
            room -= piece.triangle_count;
            geometries.back().push_back({.vertices = surfaces.vertices(),
                                         .vertex_stride = sizeof(shared::MeshVertex),
                                         .first_vertex = piece.first_vertex,
                                         .vertex_count = piece.vertex_count,
                                         .indices = surfaces.triangles(),
                                         .first_triangle = piece.first_triangle,
                                         .triangle_count = piece.triangle_count,
                                         .is_opaque = (piece.flags & shared::part_has_alpha) == 0});
        }
    }
    const std::vector<gpu::BottomLevel> structures = gpu::build_bottom_levels(device, geometries);
    auto next = structures.begin();
    for (Limb& limb : bodies | std::views::join) {
        limb.structure = *next++;
    }
    return bodies;
}

class DriverWorld final : public World {
public:
    DriverWorld(gpu::Device& device, const surface::Layout& layout,
                const surface::DeviceSurfaces& surfaces, const TracerSettings& settings)
        : quad_layout_(layout, settings), bodies_(build_bodies(device, layout.meshes, surfaces)) {}

    void follow(gpu::Update& update, const surface::Layout& layout) override {
        if (quad_layout_.follow(layout)) {
            arrangement_ = 0;
        }
        if (arrangement_ == layout.arrangement) {
            return;
        }
        const std::vector<QuadLayout::PlacedPatch> placed = quad_layout_.placed(layout);
        if (placed.size() + layout.meshes.parts.size() > instance_numbers) {
            throw DeviceError(
                fmt::format("the scene has {} regions, too many for the driver; use larger "
                            "regions or the compute tracer",
                            placed.size()));
        }
        complete_patches(update.device(), placed);

        std::vector<shared::QuadRegion> regions;
        std::vector<gpu::StructureInstance> instances;
        for (const auto& [region, patch] : placed) {
            instances.push_back(
                {.geometry = patch->structure,
                 .world_from_object = render_from_cells(layout, region.grid, region.corner),
                 .number = static_cast<std::uint32_t>(regions.size())});
            regions.push_back(region);
        }
        const auto region_count = static_cast<std::uint32_t>(regions.size());
        for (const surface::BodyPlacement& body : layout.meshes.placements) {
            for (const Limb& limb : bodies_[body.body]) {
                instances.push_back({.geometry = limb.structure,
                                     .world_from_object = body.render_from_object,
                                     .number = region_count + body.first_part + limb.first_piece,
                                     .culls_backs = false});
            }
        }
        const gpu::TopLevel structure = gpu::build_top_level(update.device(), instances);
        count({.top_levels = 1});

        update.write(regions_, regions, {"regions", gpu::Category::geometry});
        update.patch(quads_, quad_layout_.quads, {"quads", gpu::Category::geometry});
        // Rays that start at this box must not already be past a surface on the scene's bounds.
        const double cell = layout.parameters.coarsest_cell;
        const double room =
            cell > 0.0 ? 8.0 * cell : glm::distance(layout.bounds.min, layout.bounds.max);
        const shared::DriverWorld parameters{.low = layout.bounds.min - layout.origin - room,
                                             .high = layout.bounds.max - layout.origin + room,
                                             .region_count = region_count};
        update.on_commit([this, structure, parameters, arrangement = layout.arrangement] {
            structure_ = structure;
            parameters_ = parameters;
            arrangement_ = arrangement;
        });
    }

    void bind(gpu::Pass& pass) const override {
        shared::DriverWorld bound = parameters_;
        bound.structure = pass.trace(structure_);
        bound.regions = pass.read(regions_);
        bound.quads = pass.read(quads_);
        pass.set("driver_world", bound);
    }

private:
    /// Builds the structures of new patches. The top level in use keeps the old ones alive.
    void complete_patches(gpu::Device& device, std::span<const QuadLayout::PlacedPatch> placed) {
        std::unordered_set<const QuadLayout::Patch*> seen;
        std::vector<QuadLayout::Patch*> unbuilt;
        std::vector<gpu::BottomLevel*> structures;
        for (const auto& [region, patch] : placed) {
            if (seen.insert(patch).second) {
                structures.push_back(&patch->structure);
                if (!patch->structure) {
                    unbuilt.push_back(patch);
                }
            }
        }
        build_patches(device, quad_layout_, unbuilt);
        count({.regions = unbuilt.size()});
        gpu::gather_bottom_levels(device, structures);
    }

    QuadLayout quad_layout_;
    std::vector<std::vector<Limb>> bodies_;
    /// That of the layout which the device shows; 0 if it lacks some patch.
    std::uint64_t arrangement_ = 0;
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
