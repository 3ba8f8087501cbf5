#pragma once

#include "io/vox/chunks.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace luxel::io::vox {

/// The most nodes that a graph may have once each is counted for every path to it, hidden or not.
inline constexpr std::uint64_t max_expanded_nodes = 4'000'000;

/// A model placed in the Y-up grid.
struct Instance {
    std::uint32_t model = 0;
    /// The cell of the model's voxel (0, 0, 0).
    glm::ivec3 origin{0};
    /// The step in the grid for one along each of the model's axes.
    std::array<glm::ivec3, 3> axes{};

    [[nodiscard]] glm::ivec3 cell_of(const glm::ivec3& voxel) const {
        return origin + (axes[0] * voxel.x) + (axes[1] * voxel.y) + (axes[2] * voxel.z);
    }
};

/// The visible instances at `frame`, by default the first of the file's animation. Where they
/// overlap, the later in the list wins. Throws an InputError for a broken or exploding graph.
[[nodiscard]] std::vector<Instance> pose(const File& file, std::optional<std::uint32_t> frame);

} // namespace luxel::io::vox
