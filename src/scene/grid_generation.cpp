#include "scene/grid_generation.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace luxel::scene {
namespace {

// Parts are tall, so that a landscape finds each column's height once, and still fit in a cache.
constexpr int chunks_in_a_part = 16;
// About 1.4×10¹¹ cells. A slip in a coordinate should be an error, and not take hours.
constexpr std::size_t most_chunks = 1U << 22U;

/// The lowest chunk of each part.
std::vector<glm::ivec3> first_keys(const CellBox& box) {
    if (box.empty()) {
        return {};
    }
    const CellBox keys = cubes_touching(box, chunk_shift);
    const glm::dvec3 size = keys.size();
    if (size.x * size.y * size.z > most_chunks) {
        throw InputError(fmt::format("its box touches {} chunks of 32³ cells; the limit is {}",
                                     size.x * size.y * size.z, most_chunks));
    }
    std::vector<glm::ivec3> firsts;
    for_each_cell(keys, [&](const glm::ivec3& key) {
        if ((key.y - keys.min.y) % chunks_in_a_part == 0) {
            firsts.push_back(key);
        }
    });
    return firsts;
}

/// Turns parts into chunks. Each thread has its own.
class PartCutter {
public:
    void cut(const CellBox& part, const CellGenerator& generator) {
        part_ = part;
        cells_.resize(cell_count(part));
        std::memset(cells_.data(), 0, std::span(cells_).size_bytes());
        generator(part, cells_);
        for_each_cell(cubes_touching(part, chunk_shift),
                      [&](const glm::ivec3& key) { cut_chunk(key); });
    }

    VoxelGrid::Chunks chunks;

private:
    void read_brick(const glm::ivec3& corner, Brick::Cells& brick) const {
        const CellBox box = part_.within({corner, corner + brick_side});
        if (box.size() != glm::ivec3(brick_side)) {
            brick.fill(air);
            for_each_cell(box, [&](const glm::ivec3& cell) {
                brick[cube_index(cell, brick_shift)] = cells_[place_in(part_, cell)];
            });
            return;
        }
        const std::size_t row = part_.size().x;
        for (int z = 0; z < brick_side; ++z) {
            const MaterialId* from = &cells_[place_in(part_, corner + glm::ivec3(0, 0, z))];
            MaterialId* to = &brick[cube_index({0, 0, z}, brick_shift)];
            for (std::size_t y = 0; y < brick_side; ++y) {
                std::memcpy(to + (y * brick_side), from + (y * row),
                            brick_side * sizeof(MaterialId));
            }
        }
    }

    void cut_chunk(const glm::ivec3& key) {
        Chunk chunk;
        std::array<Brick*, 64> owners{};
        std::size_t mixed_count = 0;
        for (std::size_t index = 0; index < chunk.bricks.size(); ++index) {
            Brick::Cells& cells = mixed_[mixed_count];
            read_brick(brick_corner(key, index), cells);
            if (Brick::is_uniform(cells)) {
                chunk.bricks[index].uniform = cells.front();
            } else {
                owners[mixed_count++] = &chunk.bricks[index];
            }
        }
        // Threads that allocate brick by brick spend their time waiting for the heap to grow.
        const auto mixed = std::span(mixed_).first(mixed_count);
        const auto kept =
            std::make_shared<const std::vector<Brick::Cells>>(mixed.begin(), mixed.end());
        for (std::size_t rank = 0; rank < mixed_count; ++rank) {
            owners[rank]->cells = {kept, &(*kept)[rank]};
        }
        if (!std::ranges::all_of(chunk.bricks, &Brick::empty)) {
            chunks.emplace(key, std::make_shared<const Chunk>(std::move(chunk)));
        }
    }

    CellBox part_;
    std::vector<MaterialId> cells_;
    std::vector<Brick::Cells> mixed_ = std::vector<Brick::Cells>(64);
};

} // namespace

std::size_t count_parts(const CellBox& box) {
    return first_keys(box).size();
}

VoxelGrid generate_grid(const CellBox& box, const CellGenerator& generator) {
    const std::vector<glm::ivec3> firsts = first_keys(box);
    tbb::enumerable_thread_specific<PartCutter> cutters;
    tbb::parallel_for(std::size_t{0}, firsts.size(), [&](std::size_t index) {
        const glm::ivec3 end = firsts[index] + glm::ivec3(1, chunks_in_a_part, 1);
        // A generator that waits for tasks of its own must not be handed another part meanwhile.
        tbb::this_task_arena::isolate([&] {
            cutters.local().cut(box.within({firsts[index] * chunk_side, end * chunk_side}),
                                generator);
        });
    });
    VoxelGrid::Chunks chunks;
    for (PartCutter& cutter : cutters) {
        chunks.merge(cutter.chunks);
    }
    return VoxelGrid(chunks);
}

} // namespace luxel::scene
