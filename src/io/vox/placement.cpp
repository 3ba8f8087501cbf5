#include "io/vox/placement.hpp"

#include "io/progress.hpp"
#include "luxel/error.hpp"
#include "scene/grid_builder.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <oneapi/tbb/parallel_for.h>

#include <bit>
#include <numeric>

namespace luxel::io::vox {
namespace {

using scene::brick_shift;
using scene::chunk_shift;

constexpr int chunk_from_brick_shift = chunk_shift - brick_shift;

constexpr int model_from_block_shift = 8 - brick_shift;

std::size_t block_of(const Voxel& voxel) {
    const auto along = [&](int axis) -> std::size_t { return voxel.position[axis] >> brick_shift; };
    return along(0) | (along(1) << model_from_block_shift) |
           (along(2) << (2 * model_from_block_shift));
}

/// It is stable: of two voxels in one cell, the later still wins.
void sort_by_block(std::vector<Voxel>& voxels) {
    // Few are sorted sooner than a counter for every block is cleared.
    if (constexpr std::size_t few = 1024; voxels.size() < few) {
        std::ranges::stable_sort(voxels, {}, block_of);
        return;
    }
    std::vector<std::uint32_t> next(std::size_t{1} << (3 * model_from_block_shift));
    for (const Voxel& voxel : voxels) {
        ++next[block_of(voxel)];
    }
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    std::vector<Voxel> sorted(voxels.size());
    Voxel* const first = sorted.data();
    for (std::uint32_t* const places = next.data(); const Voxel voxel : voxels) {
        first[places[block_of(voxel)]++] = voxel;
    }
    voxels = std::move(sorted);
}

/// From `low` to `high`, both included.
template <typename Visit>
void for_each_between(const glm::ivec3& low, const glm::ivec3& high, const Visit& visit) {
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                visit(glm::ivec3(x, y, z));
            }
        }
    }
}

} // namespace

template <typename Visit>
void Placement::for_each_touch(std::uint32_t instance, const Visit& visit) const {
    const Instance& placed = instances_[instance];
    const std::vector<Block>& blocks = models_[placed.model].blocks;
    for (std::uint32_t block = 0; block < blocks.size(); ++block) {
        const glm::ivec3 corner = placed.cell_of(blocks[block].low);
        const glm::ivec3 opposite = placed.cell_of(blocks[block].high);
        const glm::ivec3 low = glm::min(corner, opposite);
        const glm::ivec3 high = glm::max(corner, opposite);
        for_each_between(low >> chunk_shift, high >> chunk_shift, [&](const glm::ivec3& key) {
            visit(key, PlacedBlock{.instance = instance, .block = block}, low, high);
        });
    }
}

void Placement::add(std::vector<Model> models, std::vector<Instance> instances,
                    scene::MaterialId material_base) {
    const auto first_model = static_cast<std::uint32_t>(models_.size());
    models_.resize(first_model + models.size());
    tbb::parallel_for(std::size_t{0}, models.size(), [&](std::size_t index) {
        models_[first_model + index] = split(std::move(models[index].voxels), material_base);
    });

    const auto first_instance = static_cast<std::uint32_t>(instances_.size());
    for (Instance& instance : instances) {
        instance.model += first_model;
    }
    instances_.insert(instances_.end(), instances.begin(), instances.end());
    instances = std::vector<Instance>();
    count_instances(first_instance);

    for (std::uint32_t instance = first_instance; instance < instances_.size(); ++instance) {
        for_each_touch(instance,
                       [&](const glm::ivec3& key, PlacedBlock /*placed*/, const glm::ivec3& low,
                           const glm::ivec3& high) { mark(key, low, high); });
        check_size();
    }
}

scene::VoxelGrid Placement::build(const LoadOptions& options) const {
    // Each chunk's blocks, in the order of writing.
    std::unordered_map<glm::ivec3, std::vector<PlacedBlock>, scene::CoordinateHash> by_chunk(
        marks_.size());
    for (std::uint32_t instance = 0; instance < instances_.size(); ++instance) {
        for_each_touch(instance, [&](const glm::ivec3& key, PlacedBlock placed,
                                     const auto&... /*box*/) { by_chunk[key].push_back(placed); });
    }
    std::vector<const decltype(by_chunk)::value_type*> plans;
    for (const auto& entry : by_chunk) {
        plans.push_back(&entry);
    }
    std::vector<std::shared_ptr<const scene::Chunk>> filled(plans.size());
    Progress progress(options, "placing voxels", plans.size());
    tbb::parallel_for(std::size_t{0}, plans.size(), [&](std::size_t index) {
        filled[index] = fill(plans[index]->first, plans[index]->second);
        progress.advance();
    });

    scene::VoxelGrid::Chunks chunks;
    for (std::size_t index = 0; index < plans.size(); ++index) {
        if (filled[index]) {
            chunks.emplace(plans[index]->first, std::move(filled[index]));
        }
    }
    return scene::VoxelGrid(chunks);
}

Placement::BlockedModel Placement::split(std::vector<Voxel> voxels,
                                         scene::MaterialId material_base) {
    sort_by_block(voxels);
    std::vector<Block> blocks;
    for (std::uint32_t index = 0; index < voxels.size();) {
        const std::uint32_t first = index;
        const std::size_t block = block_of(voxels[first]);
        glm::ivec3 low = voxels[first].position;
        glm::ivec3 high = low;
        for (; index < voxels.size() && block_of(voxels[index]) == block; ++index) {
            const glm::u8vec3 position = voxels[index].position;
            low = {std::min<int>(low.x, position.x), std::min<int>(low.y, position.y),
                   std::min<int>(low.z, position.z)};
            high = {std::max<int>(high.x, position.x), std::max<int>(high.y, position.y),
                    std::max<int>(high.z, position.z)};
        }
        blocks.push_back({.first = first, .count = index - first, .low = low, .high = high});
    }
    return {
        .voxels = std::move(voxels), .blocks = std::move(blocks), .material_base = material_base};
}

void Placement::count_instances(std::size_t first_instance) {
    for (const Instance& instance : std::span(instances_).subspan(first_instance)) {
        placed_voxels_ += models_[instance.model].voxels.size();
        placed_blocks_ += models_[instance.model].blocks.size();
    }
    if (placed_voxels_ > max_placed_voxels) {
        throw InputError(fmt::format("instancing places {} voxels; the limit is {}", placed_voxels_,
                                     max_placed_voxels));
    }
    if (placed_blocks_ > max_placed_blocks) {
        throw InputError(fmt::format("instancing places {} blocks of 8x8x8 cells; the limit is {}",
                                     placed_blocks_, max_placed_blocks));
    }
}

void Placement::mark(const glm::ivec3& key, const glm::ivec3& low, const glm::ivec3& high) {
    lowest_cell_ = glm::min(lowest_cell_, low);
    highest_cell_ = glm::max(highest_cell_, high);
    const glm::ivec3 first_brick = key * scene::chunk_side_in_bricks;
    std::uint64_t touched = 0;
    for_each_between(glm::max(low >> brick_shift, first_brick),
                     glm::min(high >> brick_shift, first_brick + (scene::chunk_side_in_bricks - 1)),
                     [&](const glm::ivec3& brick) {
                         touched |= std::uint64_t{1}
                                    << scene::cube_index(brick, chunk_from_brick_shift);
                     });
    std::uint64_t& marked = marks_[key];
    bricks_ += std::popcount(touched & ~marked);
    marked |= touched;
}

void Placement::check_size() const {
    scene::check_span({.min = lowest_cell_, .max = highest_cell_ + 1});
    if (bricks_ > allowed_bricks(placed_voxels_)) {
        throw InputError(fmt::format("{} voxels are scattered over more than the limit of {} "
                                     "bricks of 8x8x8 cells",
                                     placed_voxels_, allowed_bricks(placed_voxels_)));
    }
    if (marks_.size() > max_chunks) {
        throw InputError(fmt::format(
            "the voxels are scattered over more than the limit of {} chunks of 32x32x32 cells",
            max_chunks));
    }
}

std::shared_ptr<const scene::Chunk> Placement::fill(const glm::ivec3& key,
                                                    std::span<const PlacedBlock> blocks) const {
    scene::ChunkBuilder chunk;
    for (const PlacedBlock& placed : blocks) {
        Instance instance = instances_[placed.instance];
        instance.origin -= key * scene::chunk_side;
        const BlockedModel& model = models_[instance.model];
        const Block& block = model.blocks[placed.block];
        for (const Voxel& voxel : std::span(model.voxels).subspan(block.first, block.count)) {
            const glm::ivec3 cell = instance.cell_of(voxel.position);
            const bool in_chunk = ((cell.x | cell.y | cell.z) >> chunk_shift) == 0;
            if (in_chunk) {
                chunk.set(cell, static_cast<scene::MaterialId>(model.material_base + voxel.color));
            }
        }
    }
    return chunk.build();
}

} // namespace luxel::io::vox
