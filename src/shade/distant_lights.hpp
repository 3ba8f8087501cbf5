#pragma once

#include "gpu/device.hpp"
#include "luxel/environment.hpp"
#include "shade/distant_lights.h"

namespace luxel::shade {

/// An environment's sun and sky as shaders take them.
class DistantLights {
public:
    explicit DistantLights(const Environment& environment);

    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    shared::DistantLights parameters_{};
};

} // namespace luxel::shade
