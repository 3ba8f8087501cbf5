#pragma once

#include "render/device_scene.hpp"
#include "render/view.h"

namespace luxel::render {

/// The camera and the ground as shaders take them.
class View {
public:
    /// Throws an InputError if either is too far from the scene's voxels.
    View(gpu::Device& device, const DeviceScene& scene, const RenderSettings& settings);

    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    shared::View parameters_{};
    gpu::Buffer grids_at_eye_;
    bool is_far_from_voxels_ = false;
};

} // namespace luxel::render
