#pragma once

#include "scene/snapshot.hpp"
#include "surface/device_voxels.hpp"
#include "trace/quad_world.hpp"

namespace luxel::trace {

/// Settles Tracer::automatic, and throws a DeviceError for a tracer that the device lacks.
[[nodiscard]] Tracer choose_tracer(const DeviceInfo& device, Tracer wanted);

/// A snapshot's geometry in the form that one tracer needs. Copies share the device's data.
class TracedScene {
public:
    TracedScene(gpu::Device& device, std::shared_ptr<const scene::Snapshot> snapshot,
                const TracerSettings& settings, const glm::dvec3& eye);

    /// Rebuilds what would be too coarse around `eye`, in metres.
    void move_eye(gpu::Device& device, const glm::dvec3& eye);

    [[nodiscard]] const scene::Snapshot& snapshot() const { return *snapshot_; }
    [[nodiscard]] const surface::TreeShape& tree() const { return voxels_.shape(); }

    /// The build of the shader `kernel` for this tracer.
    [[nodiscard]] std::string shader_name(std::string_view kernel) const;
    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    std::shared_ptr<const scene::Snapshot> snapshot_;
    TracerSettings settings_;
    surface::DeviceVoxels voxels_;
    std::optional<QuadWorld> quads_;
};

} // namespace luxel::trace
