#pragma once

#include "job.hpp"
#include "luxel/renderer.hpp"
#include "luxel/timeline.hpp"

namespace luxel::cli {

/// The loop that the realtime figures are measured on: the scene's camera path, or else a way into
/// the picture and back, looking left and right.
class Walk {
public:
    /// Renders a small picture, to learn how far the way is free.
    Walk(const Job& job, const CameraOptions& options);

    [[nodiscard]] std::uint32_t frames_in_loop() const;
    [[nodiscard]] Camera camera(std::uint32_t frame) const;
    /// The camera, and whether it has jumped since the frame before.
    [[nodiscard]] Update step_to(std::uint32_t frame) const;

private:
    Timeline path_;
};

} // namespace luxel::cli
