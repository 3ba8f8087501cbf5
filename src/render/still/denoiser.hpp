#pragma once

#include "render/still/film.hpp"
#include "render/still/sample_plan.hpp"

namespace luxel::render {

/// The film's total light with less noise and the same mean. The film must have guides. It works in
/// blocks that fit the budget, whose size changes no bit.
[[nodiscard]] Image denoise_film(gpu::Device& device, Film& film, const SamplePlan& plan);

/// The same for the shadows in its alpha, which it gives in each of three channels.
[[nodiscard]] Image denoise_shadows(gpu::Device& device, Film& film, const SamplePlan& plan);

} // namespace luxel::render
