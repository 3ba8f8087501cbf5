#pragma once

#include "luxel/scene.hpp"
#include "scene/snapshot.hpp"

#include <filesystem>

namespace luxel::io {

/// Reads a Sponge, Litematica or MCEdit schematic as one grid of cubes, with a material for each
/// kind of block, in order of name. Throws an InputError that gives the cause.
[[nodiscard]] scene::Snapshot load_minecraft(const std::filesystem::path& file,
                                             const LoadOptions& options);

} // namespace luxel::io
