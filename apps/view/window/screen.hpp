#pragma once

#include "luxel/device.hpp"
#include "luxel/image.hpp"
#include "luxel/vulkan.hpp"
#include "window/window.hpp"

#include <glm/vec2.hpp>

#include <memory>
#include <string>

namespace luxel::view {

/// Presents the latest picture, stretched to the window, with Dear ImGui over it. Vulkan's failures
/// become DeviceErrors.
class Screen {
public:
    Screen(const Window& window, const DeviceOptions& options);
    ~Screen();

    /// Its renderers may run on another thread, and must end before the screen does.
    [[nodiscard]] const Device& device() const;
    /// "mailbox" or "fifo".
    [[nodiscard]] std::string present_mode() const;

    /// Where the next picture goes. It lasts until the next call.
    [[nodiscard]] vulkan::Target target(const glm::uvec2& size);
    /// The target has been written.
    void show_target();
    /// Of the target's size.
    void show(const DisplayImage& picture);

    /// After ImGui::Render. False if the window has changed under it, so that nothing was shown.
    bool present(const glm::uvec2& window_pixels);

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace luxel::view
