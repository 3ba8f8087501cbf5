#include "trace/quad_layout.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace luxel::trace {
namespace {

constexpr float least_overlap = 0x1p-11F;
constexpr float most_overlap = 0.5F;

glm::ivec3 cell_of(const std::array<int, 3>& corner) {
    return {corner[0], corner[1], corner[2]};
}

/// Drivers are watertight only along shared edges, and quads meet in T-junctions and across
/// instances. So each is widened in its plane by a few rounding errors at its distance.
float overlap_at(const surface::Layout& layout, std::span<const std::uint32_t> instances,
                 const glm::ivec3& cell) {
    float distance = 0.0F;
    for (const std::uint32_t instance : instances) {
        const shared::Grid& grid = layout.voxels.grids[instance];
        const glm::vec3 from_anchor = cell - layout.voxels.corners[instance] - grid.anchor_cell;
        distance = std::max(distance, glm::length(from_anchor) + grid.anchor_distance);
    }
    return std::clamp(distance * 0x1p-21F, least_overlap, most_overlap);
}

std::span<const scene::Material> materials_of(const surface::Layout& layout, std::size_t grid) {
    return std::span(layout.materials.shown).subspan(layout.snapshot->grids[grid].material_base);
}

void append_quad(const Quad& quad, float overlap, std::vector<glm::vec3>& corners) {
    const int axis = quad.face / 2;
    const bool is_high_side = quad.face % 2 == 1;
    glm::vec3 low = glm::vec3(quad.cell) - overlap;
    glm::vec3 high = glm::vec3(quad.cell + quad.span) + (1.0F + overlap);
    low[axis] = high[axis] = static_cast<float>(quad.cell[axis] + (is_high_side ? 1 : 0));
    const auto towards_high = [&](int along) {
        glm::vec3 corner = low;
        corner[along % 3] = high[along % 3];
        return corner;
    };
    const bool faces_up = is_high_side != quad.faces_inwards;
    corners.insert(corners.end(), {low, towards_high(axis + (faces_up ? 1 : 2)), high,
                                   towards_high(axis + (faces_up ? 2 : 1))});
}

} // namespace

QuadLayout::QuadLayout(const surface::Layout& layout, const TracerSettings& settings)
    : settings_(settings), arrangement_(layout.arrangement) {
    std::map<std::pair<const scene::VoxelGrid*, scene::MaterialId>, std::size_t> known;
    for (std::uint32_t index = 0; index < layout.snapshot->grids.size(); ++index) {
        const scene::GridInstance& instance = layout.snapshot->grids[index];
        const auto [entry, is_new] =
            known.emplace(std::pair(instance.grid.get(), instance.material_base), groups_.size());
        if (is_new) {
            groups_.push_back({.grid = instance.grid});
        }
        groups_[entry->second].instances.push_back(index);
        group_of_.push_back(entry->second);
    }
    for (Group& group : groups_) {
        const auto materials = materials_of(layout, group.instances.front());
        set_regions(layout, group, extract_quads(*group.grid, materials, settings));
    }
}

bool QuadLayout::follow(const surface::Layout& layout) {
    bool has_changed = false;
    for (std::uint32_t instance = 0; instance < group_of_.size(); ++instance) {
        const auto& grid = layout.snapshot->grids[instance].grid;
        std::size_t& index = group_of_[instance];
        if (groups_[index].grid == grid) {
            continue;
        }
        if (groups_[index].instances.size() > 1) {
            std::erase(groups_[index].instances, instance);
            Group own{groups_[index].grid, {instance}, groups_[index].patches};
            index = groups_.size();
            groups_.push_back(std::move(own));
        }
        Group& group = groups_[index];
        const auto bricks = grid->bricks_unlike(*std::exchange(group.grid, grid));
        has_changed |= set_regions(
            layout, group,
            extract_quads_near(*grid, materials_of(layout, instance), settings_, bricks));
    }
    if (std::exchange(arrangement_, layout.arrangement) != layout.arrangement) {
        for (Group& group : groups_) {
            has_changed |= refit_overlaps(layout, group);
        }
    }
    return has_changed;
}

bool QuadLayout::set_regions(const surface::Layout& layout, Group& group,
                             std::span<const RegionQuads> regions) {
    bool has_changed = false;
    for (const RegionQuads& region : regions) {
        std::vector<std::uint32_t> packed(region.quads.size());
        std::ranges::transform(region.quads, packed.begin(), pack);
        const Corner corner{region.corner.x, region.corner.y, region.corner.z};
        std::shared_ptr<Patch>& patch = group.patches[corner];
        if (patch ? !std::ranges::equal(packed, quads_of(*patch)) : !packed.empty()) {
            replace(patch, packed, overlap_at(layout, group.instances, region.corner));
            has_changed = true;
        }
        if (!patch) {
            group.patches.erase(corner);
        }
    }
    return has_changed;
}

bool QuadLayout::refit_overlaps(const surface::Layout& layout, Group& group) {
    bool has_changed = false;
    for (auto& [corner, patch] : group.patches) {
        const float needed = overlap_at(layout, group.instances, cell_of(corner));
        if (patch->overlap < needed || patch->overlap > 4.0F * needed) {
            // With room either way, so that the next moves leave it alone.
            const std::span<const std::uint32_t> packed = quads_of(*patch);
            replace(patch, std::vector(packed.begin(), packed.end()),
                    std::min(2.0F * needed, most_overlap));
            has_changed = true;
        }
    }
    return has_changed;
}

void QuadLayout::replace(std::shared_ptr<Patch>& patch, std::span<const std::uint32_t> packed,
                         float overlap) {
    if (patch.use_count() == 1) {
        quads.release(patch->first_quad, patch->quad_count);
    }
    patch = nullptr;
    if (!packed.empty()) {
        patch = std::make_shared<Patch>(Patch{static_cast<std::uint32_t>(quads.store(packed)),
                                              static_cast<std::uint32_t>(packed.size()), overlap});
    }
}

std::span<const std::uint32_t> QuadLayout::quads_of(const Patch& patch) const {
    return quads.values().subspan(patch.first_quad, patch.quad_count);
}

std::vector<QuadLayout::PlacedPatch> QuadLayout::placed(const surface::Layout& layout) const {
    std::vector<PlacedPatch> all;
    for (const Group& group : groups_) {
        for (const auto& [corner, patch] : group.patches) {
            for (const std::uint32_t grid : group.instances) {
                all.push_back({{cell_of(corner) - layout.voxels.corners[grid], patch->first_quad,
                                grid, patch->overlap},
                               patch.get()});
            }
        }
    }
    return all;
}

void QuadLayout::append_corners(const Patch& patch, std::vector<glm::vec3>& corners) const {
    for (const std::uint32_t word : quads_of(patch)) {
        append_quad(unpack(word), patch.overlap, corners);
    }
}

} // namespace luxel::trace
