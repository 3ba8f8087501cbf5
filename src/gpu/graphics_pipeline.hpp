#pragma once

#include "gpu/vulkan.hpp"

#include <span>

namespace luxel::gpu {

/// Joins a vertex and a fragment shader to the fixed state that a Drawing describes.
[[nodiscard]] vk::raii::Pipeline
create_graphics_pipeline(const vk::raii::Device& device,
                         std::span<const vk::PipelineShaderStageCreateInfo> stages,
                         vk::PipelineLayout layout, const vk::raii::PipelineCache& cache);

} // namespace luxel::gpu
