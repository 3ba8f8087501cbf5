#pragma once

#include "io/minecraft/nbt.hpp"
#include "luxel/cell_box.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace luxel::io::minecraft {

// These are summed over a file's regions, air included.
inline constexpr std::uint64_t max_cells = 400'000'000;
/// Of 8³ cells. One takes up to 1 KiB however thin the region is.
inline constexpr std::uint64_t max_bricks = 2'000'000;
inline constexpr std::size_t max_regions = 4096;
inline constexpr std::size_t max_palette_entries = 65'536;
inline constexpr std::size_t max_state_length = 512;

/// A box of blocks in any of the formats. It refers to its file's nbt::Document.
struct Region {
    CellBox box;
    /// Gives the palette indices of blocks from number `first` on, counted along x, then z, then y.
    /// Any thread may call it. Throws an InputError for damaged data.
    std::function<void(std::size_t first, std::span<std::uint16_t> indices)> read;
    /// As in "minecraft:furnace[facing=north,lit=true]". Throws an InputError if there is none.
    std::function<std::string(std::uint16_t index)> state_of;
};

/// Tells the format by its tags, since extensions are often wrong. Throws an InputError that names
/// the cause.
[[nodiscard]] std::vector<Region> regions_of(const nbt::Compound& root);

} // namespace luxel::io::minecraft
