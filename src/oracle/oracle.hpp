#pragma once

#include "luxel/renderer.hpp"
#include "scene/snapshot.hpp"

#include <cstdint>
#include <vector>

/// A second renderer, on the CPU and in double precision, that tests hold the GPU against. It
/// shares no tracing or shading code with it, and is kept plain rather than fast.
namespace luxel::oracle {

class World;

/// What Renderer::surfaces should return.
[[nodiscard]] std::vector<PixelSurface> surfaces(const scene::Snapshot& snapshot,
                                                 const RenderSettings& settings);

/// The same for a world that is already built.
[[nodiscard]] std::vector<PixelSurface> surfaces(const World& world,
                                                 const RenderSettings& settings);

/// Mean radiance, and the parts of it that the Aov values of the same names stand for.
struct Picture {
    Image image;
    Image sun;
    Image sky;
    Image indirect;
};

/// Has the same expected value as Renderer::render, by other means: independent random numbers, no
/// roulette and no MIS. So it ignores `sampler`, `roulette` and `split_light`.
///
/// It shades triangles flat, and finds light through glass only by chance. So it throws
/// std::invalid_argument where a light without size might come that way, and at a surface that is
/// not Lambertian, unlit or smooth glass.
[[nodiscard]] Picture render(const scene::Snapshot& snapshot, const RenderSettings& settings,
                             std::uint32_t samples);

} // namespace luxel::oracle
