#pragma once

#include "luxel/vulkan.hpp"

#include <string>

namespace luxel::gpu {

/// Features that are of use only together.
enum class Purpose : std::uint8_t { required, textures, rasterising, ray_query, rt_pipeline };

/// The name of one that is off, if any.
[[nodiscard]] std::string first_missing(vulkan::Features features, Purpose purpose);
void switch_on(vulkan::Features& features, Purpose purpose);

} // namespace luxel::gpu
