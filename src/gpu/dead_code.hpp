#pragma once

#include "gpu/reflection.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace luxel::gpu {

/// The module with its specialisation constants fixed at `values`, which are in the reflection's
/// order, and without the branches and functions that can then never run. A module that is too new
/// for SPIRV-Tools comes back as it is.
[[nodiscard]] std::vector<std::uint32_t> without_dead_code(const Shader& shader,
                                                           std::span<const std::uint32_t> values);

} // namespace luxel::gpu
