#pragma once

#include "gpu/allocation.hpp"
#include "gpu/drawing.hpp"

#include <functional>

namespace luxel::gpu {

struct Attachments {
    Attachments(std::shared_ptr<Context> owner, vk::Extent2D extent);

    /// Clears both images, lets `draw` draw into them, and leaves the colour ready to be copied.
    void render(const vk::raii::CommandBuffer& commands, const glm::uvec4& background,
                const std::function<void()>& draw) const;
    void copy_color(const vk::raii::CommandBuffer& commands, const Allocation& target) const;

    std::shared_ptr<Context> context;
    vk::Extent2D size;
    ImageAllocation color;
    ImageAllocation depth;
};

} // namespace luxel::gpu
