#pragma once

#include "render/device_scene.hpp"
#include "render/view.h"

namespace luxel::render {

/// A camera's axes, of unit length, in world space.
struct CameraBasis {
    explicit CameraBasis(const RenderSettings& settings);

    glm::dvec3 forward;
    glm::dvec3 right;
    glm::dvec3 down;
    /// A pixel's side in the image plane, which lies at distance 1 for a perspective camera.
    double pixel_size;
};

/// The camera, the ground and the rules of paths as shaders take them.
class View {
public:
    /// Throws an InputError if the camera or the ground is too far from the scene's voxels. Shares
    /// what it can with `earlier`, which may be null.
    View(gpu::Device& device, const DeviceScene& scene, const RenderSettings& settings,
         const View* earlier);

    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    shared::View parameters_{};
    std::vector<std::uint32_t> grids_at_eye_;
    gpu::Buffer grids_on_device_;
    bool may_move_;
    bool is_far_from_voxels_ = false;
};

} // namespace luxel::render
