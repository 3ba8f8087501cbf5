#pragma once

#include "render_options.hpp"

#include <optional>

namespace luxel::view {

struct ViewOptions {
    /// Its size is the window's.
    cli::RenderOptions render;
    /// The picture's size over the window's. The default suits the device.
    std::optional<float> scale;
    bool benches = false;
};

} // namespace luxel::view
