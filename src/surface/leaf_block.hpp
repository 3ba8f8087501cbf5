#pragma once

#include "scene/voxel_grid.hpp"

#include <cstdint>
#include <memory_resource>
#include <span>

namespace luxel::surface {

inline constexpr int leaf_shift = 2;
inline constexpr int block_shift = 4;

/// 16³ cells in the device's form, which surface/surfaces.h describes. It points only within
/// itself, so it can lie anywhere.
struct LeafBlock {
    /// Which leaves are stored.
    std::uint64_t occupied = 0;
    /// An even number of them.
    std::span<const std::uint32_t> words;
    /// The material, if all cells hold the same one; else air.
    scene::MaterialId solid = scene::air;
};

/// The block whose low cell is `corner`. Its words last as long as `memory`.
[[nodiscard]] LeafBlock encode_leaf_block(const scene::Chunk& chunk, const glm::ivec3& corner,
                                          std::pmr::monotonic_buffer_resource& memory);

} // namespace luxel::surface
