#include "render/raster/quad_pool.hpp"

#include "trace/box.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

namespace luxel::render {
namespace {

/// So that a small world is not packed again at every edit.
constexpr std::size_t least_spare_quads = 1U << 14U;

} // namespace

QuadPool::Patch::Patch(const trace::RegionQuads& region) : corner(region.corner) {
    const auto total = static_cast<std::uint32_t>(region.quads.size());
    quads.reserve(total);
    for (std::uint32_t first = 0; first < total; first += shared::most_in_a_batch) {
        const std::uint32_t count = std::min(shared::most_in_a_batch, total - first);
        trace::Box box;
        for (const trace::Quad& quad : std::span(region.quads).subspan(first, count)) {
            quads.push_back(trace::pack(quad));
            box.include({glm::vec3(quad.cell), glm::vec3(quad.cell + quad.span) + 1.0F});
        }
        batches.push_back({.low = box.min, .high = box.max, .first = first, .count = count});
    }
}

QuadPool QuadPool::following(gpu::Device& device, std::span<const scene::GridInstance> grids,
                             std::span<const scene::Material> materials) const {
    QuadPool next(settings_);
    next.quads_ = quads_;
    next.written_ = written_;
    std::map<std::pair<const scene::VoxelGrid*, scene::MaterialId>, std::size_t> known;
    for (std::size_t index = 0; index < grids.size(); ++index) {
        const scene::GridInstance& instance = grids[index];
        const auto [entry, is_new] =
            known.emplace(std::pair(instance.grid.get(), instance.material_base), known.size());
        if (is_new) {
            next.grids_.push_back(mesh(instance, materials.subspan(instance.material_base),
                                       grids_.empty() ? nullptr : &grids_[grid_of_[index]]));
        }
        next.grid_of_.push_back(entry->second);
    }
    next.store_new_patches(device);
    return next;
}

QuadPool::MeshedGrid QuadPool::mesh(const scene::GridInstance& instance,
                                    std::span<const scene::Material> materials,
                                    const MeshedGrid* earlier) const {
    const scene::VoxelGrid& grid = *instance.grid;
    const std::vector<trace::RegionQuads> regions =
        earlier == nullptr ? trace::extract_quads(grid, materials, settings_)
                           : trace::extract_quads_near(grid, materials, settings_,
                                                       grid.bricks_unlike(*earlier->grid));
    MeshedGrid meshed{.grid = instance.grid};
    if (earlier != nullptr) {
        std::unordered_set<glm::ivec3, scene::CoordinateHash> replaced;
        for (const trace::RegionQuads& region : regions) {
            replaced.insert(region.corner);
        }
        meshed.patches = earlier->patches;
        std::erase_if(meshed.patches, [&](const StoredPatch& stored) {
            return replaced.contains(stored.patch->corner);
        });
    }
    for (const trace::RegionQuads& region : regions) {
        if (!region.quads.empty()) {
            meshed.patches.push_back({.patch = std::make_shared<const Patch>(region)});
        }
    }
    return meshed;
}

void QuadPool::store_new_patches(gpu::Device& device) {
    std::size_t in_use = 0;
    std::size_t unstored = 0;
    for (const MeshedGrid& meshed : grids_) {
        for (const StoredPatch& stored : meshed.patches) {
            in_use += stored.patch->quads.size();
            unstored += stored.first ? 0 : stored.patch->quads.size();
        }
    }
    if (unstored == 0) {
        return;
    }
    constexpr std::size_t quad_bytes = sizeof(std::uint32_t);
    const bool repacks = !quads_ || (written_ + unstored) * quad_bytes > quads_.size();
    if (repacks) {
        quads_ =
            device.create_buffer((in_use + std::max(in_use / 2, least_spare_quads)) * quad_bytes,
                                 {"the rasteriser's quads", gpu::Category::geometry});
        written_ = 0;
    }
    std::vector<std::uint32_t> added;
    for (MeshedGrid& meshed : grids_) {
        for (StoredPatch& stored : meshed.patches) {
            if (repacks || !stored.first) {
                stored.first = static_cast<std::uint32_t>(written_ + added.size());
                added.insert(added.end(), stored.patch->quads.begin(), stored.patch->quads.end());
            }
        }
    }
    device.write(quads_, written_ * quad_bytes, std::as_bytes(std::span(added)));
    written_ += added.size();
}

std::vector<shared::Batch> QuadPool::batches(std::span<const glm::ivec3> tree_corners) const {
    std::vector<shared::Batch> all;
    for (std::uint32_t instance = 0; instance < grid_of_.size(); ++instance) {
        for (const StoredPatch& stored : grids_[grid_of_[instance]].patches) {
            for (shared::Batch batch : stored.patch->batches) {
                batch.owner = instance;
                batch.first += stored.first.value();
                batch.corner = stored.patch->corner - tree_corners[instance];
                all.push_back(batch);
            }
        }
    }
    return all;
}

} // namespace luxel::render
