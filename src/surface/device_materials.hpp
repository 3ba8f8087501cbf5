#pragma once

#include "gpu/device.hpp"
#include "luxel/settings.hpp"
#include "scene/material.hpp"

namespace luxel::surface {

/// A snapshot's materials on the device, as a MaterialMode shows them.
class DeviceMaterials {
public:
    DeviceMaterials(gpu::Device& device, std::span<const scene::Material> materials,
                    MaterialMode mode);

    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    gpu::Buffer table_;
    bool has_emitters_ = false;
};

} // namespace luxel::surface
