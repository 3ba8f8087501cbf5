#pragma once

#include "shade/emitter.hpp"
#include "surface/layout.hpp"

namespace luxel::shade {

/// Everything in a snapshot that shines, in render space and in a fixed order.
struct SceneLights {
    /// Throws an InputError past `max_emitters`.
    explicit SceneLights(const surface::Layout& layout);

    static constexpr std::size_t max_emitters = 1U << 26U;

    /// Exposed faces of emissive voxels, emissive triangles, and point and spot lights.
    std::vector<Emitter> emitters;
    std::vector<DirectionalLight> directionals;
};

} // namespace luxel::shade
