#pragma once

#include "gpu/pass.hpp"

#include <cstdint>
#include <functional>

namespace luxel::render {

/// Takes a frame's passes in order. They share one submission if that is short, and otherwise each
/// step has its own.
struct Steps {
    using Step = std::function<void(gpu::Commands&)>;

    /// Calls the step at once.
    std::function<void(const Step&)> record;
    /// The most pixels whose paths one step may follow.
    std::uint32_t longest_run = 0;
};

} // namespace luxel::render
