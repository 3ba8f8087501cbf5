#pragma once

#include "scene/snapshot.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// A file of the chunks in which a grid differs from an asset's. docs/saving.md gives its layout.
namespace luxel::io {

/// The chunks of `grid` that are unlike those of `original`. `numbers` has the number in the asset
/// for each value of a cell.
[[nodiscard]] std::string encode_chunk_file(const scene::VoxelGrid& grid,
                                            const scene::VoxelGrid& original,
                                            std::span<const std::uint16_t> numbers);

/// `asset`, with the file's chunks in place of its own, and as many materials as the file counts.
/// Throws an InputError that gives the cause, and leaves naming the file to the caller.
[[nodiscard]] scene::Snapshot with_chunk_file(scene::Snapshot asset, std::string_view bytes);

/// What such a file adds to an asset that has too few materials.
[[nodiscard]] scene::Material added_material(std::size_t number);

} // namespace luxel::io
