#pragma once

#include "render/device_scene.hpp"

#include <cstdint>
#include <vector>

namespace luxel::testing {

/// A scene's voxels, read back from the device and decoded as surface/surfaces.h describes.
class DeviceVoxels {
public:
    DeviceVoxels(gpu::Device& device, const render::DeviceScene& scene);

    /// The cells in `box` that differ from those of the grid `instance` in `world`.
    [[nodiscard]] std::size_t wrong_cells(const scene::Snapshot& world, std::size_t instance,
                                          const CellBox& box) const;
    /// Those, within the filled cells' box, that are not the longest that brute force finds safe.
    [[nodiscard]] std::size_t wrong_skip_distances(std::size_t instance,
                                                   int longest_skip = 254) const;

private:
    [[nodiscard]] const shared::TreeNode& entry_at(const shared::Grid& grid,
                                                   const glm::ivec3& entry) const;
    [[nodiscard]] std::uint32_t value_at(const shared::Grid& grid, const glm::ivec3& cell) const;

    std::vector<shared::TreeNode> nodes_;
    std::vector<std::uint32_t> words_;
    std::vector<shared::Grid> grids_;
    std::vector<glm::ivec3> corners_;
    int entry_shift_;
};

} // namespace luxel::testing
