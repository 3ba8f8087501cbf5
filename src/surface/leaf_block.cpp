#include "surface/leaf_block.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

namespace luxel::surface {
namespace {

using scene::MaterialId;
/// In `cube_index` order.
using LeafCells = std::array<MaterialId, 64>;

constexpr std::uint64_t all_children = ~std::uint64_t{0};
constexpr std::size_t leaf_side = 1U << leaf_shift;
/// An index of 8 bits and a material of 16 for each cell.
constexpr std::size_t most_palette_words = 48;

LeafCells read_leaf(const scene::Brick::Cells& brick, const glm::ivec3& corner) {
    const MaterialId* first = &brick[scene::cube_index(corner, scene::brick_shift)];
    LeafCells cells; // NOLINT(*-member-init): every row is copied.
    for (std::size_t z = 0; z < leaf_side; ++z) {
#pragma GCC unroll 4
        for (std::size_t y = 0; y < leaf_side; ++y) {
            std::memcpy(&cells[leaf_side * (y + (leaf_side * z))],
                        first + (scene::brick_side * (y + (scene::brick_side * z))),
                        leaf_side * sizeof(MaterialId));
        }
    }
    return cells;
}

/// A bit for each cell that holds `material`.
std::uint64_t cells_holding(const LeafCells& cells, MaterialId material) {
    std::array<std::uint8_t, 64> matches{};
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        matches[cell] = cells[cell] == material ? 1 : 0;
    }
    // The product gathers the low bits of eight bytes in its highest one.
    std::uint64_t mask = 0;
    for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 8>>(matches)) {
        mask = (mask >> 8U) | ((eight * 0x0102040810204080U) & (std::uint64_t{0xFF} << 56U));
    }
    return mask;
}

/// Collects a block's leaves, in order.
class BlockWriter { // NOLINT(*-member-init): only what has been added is read.
public:
    void add_uniform(std::size_t index, std::uint64_t occupied, MaterialId material) {
        occupied_ |= std::uint64_t{1} << index;
        masks_[count_] = occupied;
        materials_[count_++] = material;
    }

    void add(std::size_t index, const LeafCells& cells) {
        const std::uint64_t occupied = ~cells_holding(cells, scene::air);
        if (occupied == 0) {
            return;
        }
        const MaterialId first = cells[std::countr_zero(occupied)];
        const std::uint64_t others = occupied & ~cells_holding(cells, first);
        add_uniform(index, occupied, first);
        if (others == 0) {
            return;
        }
        // Where two strata meet, the second one's cells are the indices.
        if (const MaterialId second = cells[std::countr_zero(others)];
            occupied == all_children && others == cells_holding(cells, second)) {
            start_palette(1);
            append(static_cast<std::uint32_t>(others));
            append(static_cast<std::uint32_t>(others >> 32U));
            append_materials(first, second);
        } else {
            add_palette(cells, occupied, others);
        }
    }

    [[nodiscard]] LeafBlock finish(std::pmr::memory_resource& memory) const {
        const std::size_t head = 3 * count_;
        const std::size_t size = (head + palette_words_ + 1) / 2 * 2;
        if (size == 0) {
            return {};
        }
        const std::span words(
            std::pmr::polymorphic_allocator<std::uint32_t>(&memory).allocate(size), size);
        words.back() = 0;
        std::memcpy(words.data(), masks_.data(), count_ * sizeof(std::uint64_t));
        bool is_solid = occupied_ == all_children && palette_words_ == 0;
        for (std::size_t rank = 0; rank < count_; ++rank) {
            const std::uint32_t word = materials_[rank];
            words[(2 * count_) + rank] =
                word + static_cast<std::uint32_t>(word >> 16U != 0 ? head : 0);
            is_solid = is_solid && masks_[rank] == all_children && word == materials_[0];
        }
        std::copy_n(palettes_.begin(), palette_words_, words.subspan(head).begin());
        return {occupied_, words, is_solid ? static_cast<MaterialId>(materials_[0]) : scene::air};
    }

private:
    void append(std::uint32_t word) { palettes_[palette_words_++] = word; }
    void append_materials(MaterialId one, MaterialId next) {
        append(one | (std::uint32_t{next} << 16U));
    }

    /// For the leaf that was added last.
    void start_palette(std::uint32_t index_bits) {
        materials_[count_ - 1] = (index_bits << 16U) | static_cast<std::uint32_t>(palette_words_);
    }

    /// `others` are the cells that lack the leaf's first material.
    void add_palette(const LeafCells& cells, std::uint64_t occupied, std::uint64_t others) {
        LeafCells palette{static_cast<MaterialId>(materials_[count_ - 1])};
        std::array<std::uint8_t, 64> entries{};
        std::size_t size = 1;
        for (; others != 0; ++size) {
            const MaterialId material = palette[size] = cells[std::countr_zero(others)];
            others &= ~cells_holding(cells, material);
            const auto entry = static_cast<std::uint8_t>(size);
            for (std::size_t cell = 0; cell < cells.size(); ++cell) {
                entries[cell] |= cells[cell] == material ? entry : std::uint8_t{0};
            }
        }
        const auto bits =
            static_cast<std::uint32_t>(std::bit_ceil<std::size_t>(std::bit_width(size - 1)));
        start_palette(bits);
        while (occupied != 0) {
            std::uint32_t word = 0;
            for (std::uint32_t bit = 0; bit < 32 && occupied != 0; bit += bits) {
                word |= std::uint32_t{entries[std::countr_zero(occupied)]} << bit;
                occupied &= occupied - 1;
            }
            append(word);
        }
        for (std::size_t entry = 0; entry < size; entry += 2) {
            append_materials(palette[entry], palette[entry + 1]);
        }
    }

    std::uint64_t occupied_ = 0;
    std::size_t count_ = 0;
    std::array<std::uint64_t, 64> masks_;
    /// Material words, whose places count from the first palette.
    std::array<std::uint32_t, 64> materials_;
    std::size_t palette_words_ = 0;
    std::array<std::uint32_t, 64 * most_palette_words> palettes_;
};

} // namespace

LeafBlock encode_leaf_block(const scene::Chunk& chunk, const glm::ivec3& corner,
                            std::pmr::monotonic_buffer_resource& memory) {
    BlockWriter block;
    for (std::size_t index = 0; index < 64; ++index) {
        const glm::ivec3 cell = corner + (scene::cube_position(index, leaf_shift) << leaf_shift);
        const scene::Brick& brick = chunk.brick_at(cell);
        if (brick.cells) {
            block.add(index, read_leaf(*brick.cells, cell));
        } else if (!brick.empty()) {
            block.add_uniform(index, all_children, brick.uniform);
        }
    }
    return block.finish(memory);
}

} // namespace luxel::surface
