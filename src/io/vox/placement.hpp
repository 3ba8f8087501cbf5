#pragma once

#include "io/vox/graph.hpp"
#include "luxel/scene.hpp"
#include "scene/voxel_grid.hpp"

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

namespace luxel::io::vox {

/// Summed over instances, overlaps included.
inline constexpr std::uint64_t max_placed_voxels = 4'000'000'000;
/// The same for blocks, the 8³ parts of a model that hold a voxel.
inline constexpr std::uint64_t max_placed_blocks = 20'000'000;
/// Enough for a billion voxels in one flat sheet.
inline constexpr std::uint64_t max_chunks = 1'000'000;
/// A brick takes 1 KiB however few voxels it holds. A world may have `free_bricks` and one more for
/// every `voxels_per_extra_brick` that are placed, up to `max_bricks`.
inline constexpr std::uint64_t free_bricks = 500'000;
inline constexpr std::uint64_t voxels_per_extra_brick = 32;
inline constexpr std::uint64_t max_bricks = 20'000'000;

[[nodiscard]] constexpr std::uint64_t allowed_bricks(std::uint64_t voxels) {
    return std::min(free_bricks + (voxels / voxels_per_extra_brick), max_bricks);
}

/// Turns instances into one grid. `add` only marks the bricks that they touch, so a world past a
/// limit is refused before any is allocated, and `build` fills chunks in parallel.
class Placement {
public:
    /// Later instances replace earlier ones. Palette index i becomes material `material_base` + i.
    /// Throws an InputError past a limit.
    void add(std::vector<Model> models, std::vector<Instance> instances,
             scene::MaterialId material_base);

    [[nodiscard]] scene::VoxelGrid build(const LoadOptions& options) const;

private:
    /// A run of a model's voxels, and the corners of the box around them.
    struct Block {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        glm::u8vec3 low{0};
        glm::u8vec3 high{0};
    };
    struct BlockedModel {
        std::vector<Voxel> voxels;
        std::vector<Block> blocks;
        scene::MaterialId material_base = 0;
    };
    struct PlacedBlock {
        std::uint32_t instance = 0;
        std::uint32_t block = 0;
    };

    [[nodiscard]] static BlockedModel split(std::vector<Voxel> voxels,
                                            scene::MaterialId material_base);
    void count_instances(std::size_t first_instance);
    /// Calls `visit` with the key of each chunk that a block of the instance touches, the block,
    /// and the lowest and highest cells of its box.
    template <typename Visit> void for_each_touch(std::uint32_t instance, const Visit& visit) const;
    void mark(const glm::ivec3& key, const glm::ivec3& low, const glm::ivec3& high);
    void check_size() const;
    [[nodiscard]] std::shared_ptr<const scene::Chunk>
    fill(const glm::ivec3& key, std::span<const PlacedBlock> blocks) const;

    std::vector<BlockedModel> models_;
    std::vector<Instance> instances_;
    // A million small allocations would take most of the time to refuse a scattered world.
    std::pmr::monotonic_buffer_resource mark_memory_;
    /// For each chunk, one bit for each brick that a block's box touches.
    std::pmr::unordered_map<glm::ivec3, std::uint64_t, scene::CoordinateHash> marks_{&mark_memory_};
    std::uint64_t placed_voxels_ = 0;
    std::uint64_t placed_blocks_ = 0;
    std::uint64_t bricks_ = 0;
    glm::ivec3 lowest_cell_{scene::max_cell_coordinate};
    glm::ivec3 highest_cell_{-scene::max_cell_coordinate};
};

} // namespace luxel::io::vox
