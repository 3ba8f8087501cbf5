#include "gpu/device_voxels.hpp"

#include <algorithm>
#include <bit>

namespace luxel::testing {
namespace {

std::uint64_t mask_of(const glm::uvec2& halves) {
    return (std::uint64_t{halves.y} << 32U) | halves.x;
}

bool has_child(std::uint64_t mask, const glm::ivec3& child) {
    return ((mask >> scene::cube_index(child, 2)) & 1U) != 0;
}

std::uint32_t rank_of(std::uint64_t mask, const glm::ivec3& child) {
    return std::popcount(mask & ((std::uint64_t{1} << scene::cube_index(child, 2)) - 1));
}

int entry_shift_of(const render::DeviceScene& scene) {
    gpu::Constants constants;
    scene.specialise(constants);
    return 2 * static_cast<int>(constants.at("tree_levels"));
}

} // namespace

DeviceVoxels::DeviceVoxels(gpu::Device& device, const render::DeviceScene& scene)
    : nodes_(device.download<shared::TreeNode>(scene.surfaces().nodes())),
      words_(device.download<std::uint32_t>(scene.surfaces().leaves())),
      grids_(device.download<shared::Grid>(scene.surfaces().grids())),
      corners_(scene.tree_corners()), entry_shift_(entry_shift_of(scene)) {
    if (scene.is_lone_grid()) {
        grids_.front() = scene.surfaces().parameters().lone_grid;
        grids_.front().directory = 0;
    }
}

const shared::TreeNode& DeviceVoxels::entry_at(const shared::Grid& grid,
                                               const glm::ivec3& entry) const {
    return nodes_.at(grid.directory + entry.x + (entry.y * grid.directory_row) +
                     (entry.z * grid.directory_slice));
}

std::uint32_t DeviceVoxels::value_at(const shared::Grid& grid, const glm::ivec3& cell) const {
    if (glm::any(glm::greaterThanEqual(glm::uvec3(cell), grid.size))) {
        return scene::air;
    }
    shared::TreeNode node = entry_at(grid, cell >> entry_shift_);
    for (int shift = entry_shift_ - 2; shift >= 2; shift -= 2) {
        if (!has_child(mask_of(node.occupied), cell >> shift)) {
            return scene::air;
        }
        if (shift > 2) {
            node = nodes_.at(node.children + rank_of(mask_of(node.occupied), cell >> shift));
        }
    }
    const auto word = [&](std::uint32_t index) { return words_.at((2 * node.children) + index); };
    const std::uint32_t rank = rank_of(mask_of(node.occupied), cell >> 2);
    const std::uint64_t leaf = mask_of({word(2 * rank), word((2 * rank) + 1)});
    if (!has_child(leaf, cell)) {
        return scene::air;
    }
    const std::uint32_t material = word((2 * std::popcount(mask_of(node.occupied))) + rank);
    const std::uint32_t bits = material >> 16U;
    const std::uint32_t indices = material & 0xFFFFU;
    if (bits == 0) {
        return material;
    }
    const std::uint32_t bit = rank_of(leaf, cell) * bits;
    const std::uint32_t entry = (word(indices + (bit / 32)) >> (bit % 32)) & ((1U << bits) - 1);
    const std::uint32_t palette = indices + (((std::popcount(leaf) * bits) + 31) / 32);
    return (word(palette + (entry / 2)) >> (entry % 2 * 16)) & 0xFFFFU;
}

std::size_t DeviceVoxels::wrong_cells(const scene::Snapshot& world, std::size_t instance,
                                      const CellBox& box) const {
    std::size_t count = 0;
    scene::for_each_cell(box, [&](const glm::ivec3& cell) {
        const std::uint32_t value = value_at(grids_[instance], cell - corners_[instance]);
        count += value != world.grids[instance].grid->at(cell) ? 1 : 0;
    });
    return count;
}

std::size_t DeviceVoxels::wrong_skip_distances(std::size_t instance, int longest_skip) const {
    const shared::Grid& grid = grids_[instance];
    const CellBox entries{.max = ((glm::ivec3(grid.size) - 1) >> entry_shift_) + 1};
    std::vector<glm::ivec3> filled;
    scene::for_each_cell(entries, [&](const glm::ivec3& entry) {
        if (mask_of(entry_at(grid, entry).occupied) != 0) {
            filled.push_back(entry);
        }
    });
    std::size_t count = 0;
    scene::for_each_cell(entries, [&](const glm::ivec3& entry) {
        const shared::TreeNode& node = entry_at(grid, entry);
        for (std::size_t octant = 0; octant < 8 && mask_of(node.occupied) == 0; ++octant) {
            int longest = std::min(longest_skip, scene::max_grid_side >> entry_shift_);
            for (const glm::ivec3& other : filled) {
                const glm::ivec3 way =
                    (other - entry) * (1 - (2 * scene::cube_position(octant, 1)));
                if (std::min({way.x, way.y, way.z}) >= 0) {
                    longest = std::min(longest, std::max({way.x, way.y, way.z}) - 1);
                }
            }
            const std::uint64_t bytes = mask_of({node.children, node.more_distances});
            count += static_cast<int>((bytes >> (8 * octant)) & 0xFFU) != longest ? 1 : 0;
        }
    });
    return count;
}

} // namespace luxel::testing
