#pragma once

#include "gpu/allocation.hpp"
#include "gpu/textures.hpp"

#include <deque>

namespace luxel::gpu {

struct TextureTable {
    std::shared_ptr<Context> context;
    vk::raii::DescriptorSetLayout layout;
    /// Images share blocks, since a device may allow only 4,096 allocations.
    std::deque<GrantedMemory> blocks;
    std::vector<vk::raii::Image> images;
    std::vector<vk::raii::ImageView> image_views;
    std::map<TextureView, vk::raii::Sampler> samplers;
    vk::raii::DescriptorPool pool{nullptr};
    vk::raii::DescriptorSet set{nullptr};
};

/// Of every texture table: one array of variable length.
[[nodiscard]] vk::raii::DescriptorSetLayout texture_set_layout(const Context& context);

} // namespace luxel::gpu
