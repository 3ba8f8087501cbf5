#pragma once

#include "results.hpp"
#include "walk.hpp"

namespace luxel::cli {

/// Walks `frames` frames after a warm-up, with two in flight.
[[nodiscard]] FrameTimes time_frames(Renderer& renderer, const Walk& walk, std::uint32_t frames);

/// Fills and erases cubes on voxels that are in view, while walking. Empty if none are.
[[nodiscard]] std::vector<EditLatency> time_edits(Renderer& renderer, const Walk& walk,
                                                  std::uint32_t edits_of_each_size);

} // namespace luxel::cli
