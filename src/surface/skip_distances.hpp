#pragma once

#include "gpu/tracked_array.hpp"
#include "luxel/cell_box.hpp"
#include "surface/surfaces.h"

#include <span>

namespace luxel::surface {

/// A tree's dense entries within the pool of nodes.
struct Directory {
    gpu::TrackedArray<shared::TreeNode>* nodes = nullptr;
    std::size_t first = 0;
    glm::ivec3 size{1};
    /// The most entries that one skip may pass.
    int longest_skip = 0;
};

[[nodiscard]] inline bool is_empty(const shared::TreeNode& node) {
    return node.occupied == glm::uvec2(0);
}

/// Gives each empty entry its skip distances, but for those in `known`, which have them.
void add_skip_distances(const Directory& directory, const CellBox& known = {});

/// Makes them exact again after the entries at `flipped` were filled or emptied. It visits only the
/// entries that change, and their neighbours.
void mend_skip_distances(const Directory& directory, std::span<const glm::ivec3> flipped);

} // namespace luxel::surface
