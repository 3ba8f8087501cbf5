#include "surface/leaf_block.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace luxel::surface {
namespace {

using scene::MaterialId;

constexpr std::uint64_t all_children = ~std::uint64_t{0};

struct Leaf {
    std::uint64_t occupied = 0;
    std::size_t palette_size = 0;
    std::array<MaterialId, 64> palette{};
    /// One for each filled cell; unused while the palette has one entry.
    std::array<std::uint8_t, 64> indices{};
};

Leaf read_leaf(const scene::Brick& brick, const glm::ivec3& corner) {
    if (!brick.cells) {
        return {.occupied = all_children, .palette_size = 1, .palette = {brick.uniform}};
    }
    Leaf leaf;
    std::size_t filled = 0;
    std::size_t entry = 0;
    for (std::size_t index = 0; index < 64; ++index) {
        const MaterialId material = brick.at(corner + scene::cube_position(index, leaf_shift));
        if (material == scene::air) {
            continue;
        }
        if (material != leaf.palette[entry]) {
            const auto used = std::span(leaf.palette).first(leaf.palette_size);
            entry = static_cast<std::size_t>(std::ranges::find(used, material) - used.begin());
            leaf.palette[entry] = material;
            leaf.palette_size = std::max(leaf.palette_size, entry + 1);
        }
        leaf.occupied |= std::uint64_t{1} << index;
        leaf.indices[filled++] = static_cast<std::uint8_t>(entry);
    }
    return leaf;
}

template <typename Value>
void append_packed(std::vector<std::uint32_t>& words, std::span<const Value> values,
                   std::size_t bits) {
    const std::size_t first = words.size();
    words.resize(first + (((values.size() * bits) + 31) / 32));
    for (std::size_t index = 0; index < values.size(); ++index) {
        words[first + (index * bits / 32)] |= std::uint32_t{values[index]} << (index * bits % 32);
    }
}

/// Appends the leaf's palette, if it needs one, and returns its material word.
std::uint32_t append_materials(std::vector<std::uint32_t>& words, const Leaf& leaf) {
    if (leaf.palette_size == 1) {
        return leaf.palette[0];
    }
    const std::size_t bits = std::bit_ceil<std::size_t>(std::bit_width(leaf.palette_size - 1));
    const auto word = static_cast<std::uint32_t>((bits << 16U) | words.size());
    append_packed<std::uint8_t>(words, std::span(leaf.indices).first(std::popcount(leaf.occupied)),
                                bits);
    append_packed<MaterialId>(words, std::span(leaf.palette).first(leaf.palette_size), 16);
    return word;
}

} // namespace

LeafBlock encode_leaf_block(const scene::Chunk& chunk, const glm::ivec3& corner) {
    LeafBlock block;
    std::vector<Leaf> leaves;
    for (std::size_t index = 0; index < 64; ++index) {
        const glm::ivec3 cell = corner + (scene::cube_position(index, leaf_shift) << leaf_shift);
        const scene::Brick& brick = chunk.brick_at(cell);
        if (brick.empty()) {
            continue;
        }
        if (const Leaf leaf = read_leaf(brick, cell); leaf.occupied != 0) {
            block.occupied |= std::uint64_t{1} << index;
            leaves.push_back(leaf);
        }
    }

    block.words.resize(3 * leaves.size());
    for (std::size_t rank = 0; rank < leaves.size(); ++rank) {
        block.words[2 * rank] = static_cast<std::uint32_t>(leaves[rank].occupied);
        block.words[(2 * rank) + 1] = static_cast<std::uint32_t>(leaves[rank].occupied >> 32U);
        const std::uint32_t word = append_materials(block.words, leaves[rank]);
        block.words[(2 * leaves.size()) + rank] = word;
    }
    block.words.resize(block.words.size() + (block.words.size() % 2));

    const auto is_solid = [&](const Leaf& leaf) {
        return leaf.occupied == all_children && leaf.palette_size == 1 &&
               leaf.palette[0] == leaves[0].palette[0];
    };
    if (block.occupied == all_children && std::ranges::all_of(leaves, is_solid)) {
        block.solid = leaves[0].palette[0];
    }
    return block;
}

} // namespace luxel::surface
