#pragma once

#include "scene/snapshot.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace luxel::scene {

/// How two snapshots of one world differ. Each list is in rising order.
struct Changes {
    struct Grid {
        std::uint32_t instance = 0;
        /// As cell >> brick_shift: those whose cells differ. Never empty.
        std::vector<glm::ivec3> bricks;
    };
    std::vector<Grid> grids;
    /// The instances whose transforms differ.
    std::vector<std::uint32_t> moved;
    /// Those that differ, or that only the second snapshot has.
    std::vector<MaterialId> materials;

    [[nodiscard]] bool empty() const { return grids.empty() && moved.empty() && materials.empty(); }
};

/// Whether only edits lie between them, whichever came first, and none has changed whether a
/// material is clear, thin or double-sided. They then differ in nothing but cells, transforms and
/// materials' values, so what was built from their shapes stays valid.
[[nodiscard]] bool has_same_shapes(const Snapshot& one, const Snapshot& other);
/// That, and no material has begun or ceased to glow.
[[nodiscard]] bool is_same_world(const Snapshot& one, const Snapshot& other);

/// For snapshots with the same shapes, any number of edits apart. Opens only the chunks that those
/// touched.
[[nodiscard]] Changes changes_between(const Snapshot& before, const Snapshot& after);

/// These bricks and those that share a face with one, each once.
[[nodiscard]] std::vector<glm::ivec3> with_neighbours(std::span<const glm::ivec3> bricks);

} // namespace luxel::scene
