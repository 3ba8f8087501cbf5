#include "io/chunk_file.hpp"

#include "core/require.hpp"
#include "io/byte_reader.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <bitset>
#include <memory>

namespace luxel::io {
namespace {

using scene::Brick;
using scene::Chunk;
using scene::MaterialId;

constexpr std::string_view signature = "Luxel chunks 1\n";

/// A bit for each brick of a chunk that stores all its cells.
using Mixture = std::bitset<64>;

template <typename Value> void append(std::string& bytes, const Value& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void append_chunk(std::string& bytes, const Chunk& chunk, std::span<const std::uint16_t> numbers) {
    Mixture is_mixed;
    for (std::size_t index = 0; index < is_mixed.size(); ++index) {
        is_mixed[index] = chunk.bricks[index].cells != nullptr;
    }
    append(bytes, std::uint64_t{is_mixed.to_ullong()});
    for (const Brick& brick : chunk.bricks) {
        if (brick.cells) {
            Brick::Cells cells{};
            std::ranges::transform(*brick.cells, cells.begin(),
                                   [&](MaterialId value) { return numbers[value]; });
            append(bytes, cells);
        } else {
            append(bytes, numbers[brick.uniform]);
        }
    }
}

/// Null if it is all air.
std::shared_ptr<const Chunk> read_chunk(ByteReader& reader, MaterialId material_count) {
    const Mixture is_mixed(reader.read<std::uint64_t>());
    auto chunk = std::make_shared<Chunk>();
    for (std::size_t index = 0; index < is_mixed.size(); ++index) {
        Brick& brick = chunk->bricks[index];
        brick = is_mixed[index]
                    ? Brick::of(std::make_shared<const Brick::Cells>(reader.read<Brick::Cells>()))
                    : Brick{.uniform = reader.read<MaterialId>()};
        require((brick.cells ? std::ranges::max(*brick.cells) : brick.uniform) <= material_count,
                "a cell has a material that the file does not count");
    }
    return std::ranges::all_of(chunk->bricks, &Brick::empty) ? nullptr : chunk;
}

} // namespace

std::string encode_chunk_file(const scene::VoxelGrid& grid, const scene::VoxelGrid& original,
                              std::span<const std::uint16_t> numbers) {
    const std::vector<glm::ivec3> keys = grid.cubes_unlike(original, scene::chunk_shift);
    std::string bytes(signature);
    append(bytes, std::ranges::max(numbers));
    append(bytes, std::uint64_t{keys.size()});
    const Chunk erased;
    for (const glm::ivec3& key : keys) {
        const Chunk* chunk = grid.find_chunk(key);
        append(bytes, key);
        append_chunk(bytes, chunk != nullptr ? *chunk : erased, numbers);
    }
    return bytes;
}

scene::Snapshot with_chunk_file(scene::Snapshot asset, std::string_view bytes) {
    require(bytes.starts_with(signature), "not a file of chunks that this Luxel reads");
    require(!asset.grids.empty(), "the asset has no voxels to change");
    ByteReader reader(bytes.substr(signature.size()));
    const auto material_count = reader.read<MaterialId>();
    scene::VoxelGrid::Chunks chunks;
    for (auto left = reader.read<std::uint64_t>(); left > 0; --left) {
        constexpr int reach = scene::max_cell_coordinate / scene::chunk_side;
        const auto key = reader.read<glm::ivec3>();
        require(glm::clamp(key, -reach, reach - 1) == key, "a chunk lies too far from the origin");
        chunks[key] = read_chunk(reader, material_count);
    }
    std::shared_ptr<const scene::VoxelGrid>& grid = asset.grids.front().grid;
    grid = std::make_shared<const scene::VoxelGrid>(*grid, chunks);
    while (asset.materials.size() <= material_count) {
        asset.materials.push_back(added_material(asset.materials.size()));
    }
    return asset;
}

scene::Material added_material(std::size_t number) {
    return {.name = std::to_string(number)};
}

} // namespace luxel::io
