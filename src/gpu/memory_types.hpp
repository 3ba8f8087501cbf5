#pragma once

#include "gpu/buffer.hpp"
#include "gpu/capabilities.hpp"

namespace luxel::gpu {

/// The memory types that may serve, best first. Never empty.
[[nodiscard]] std::vector<std::uint32_t>
memory_types_for(const Capabilities& capabilities, const vk::MemoryRequirements& needs, Memory use);

} // namespace luxel::gpu
