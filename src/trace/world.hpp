#pragma once

#include "gpu/update.hpp"
#include "luxel/settings.hpp"
#include "surface/device_surfaces.hpp"
#include "trace/box.hpp"

namespace luxel::trace {

/// What a tracer builds from a snapshot.
class World {
public:
    World() = default;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    virtual ~World() = default;

    /// Brings it up to `layout`, once `update` is committed. The first call completes it.
    virtual void follow(gpu::Update& update, const surface::Layout& layout) = 0;
    virtual void bind(gpu::Pass& pass) const = 0;

    /// How much has been built, since the start.
    struct Work {
        /// The driver's structures for regions of voxels.
        std::uint64_t regions = 0;
        std::uint64_t top_levels = 0;
    };
    [[nodiscard]] const Work& work() const { return work_; }

protected:
    void count(const Work& more) {
        work_ = {work_.regions + more.regions, work_.top_levels + more.top_levels};
    }

private:
    Work work_;
};

/// For estimates: a triangle, the copies that splitting makes, and their share of the nodes.
inline constexpr std::uint64_t usual_bvh_bytes_per_triangle = 72;

[[nodiscard]] std::unique_ptr<World> build_compute_world(gpu::Device& device,
                                                         const surface::Layout& layout);

[[nodiscard]] std::unique_ptr<World> build_driver_world(gpu::Device& device,
                                                        const surface::Layout& layout,
                                                        const surface::DeviceSurfaces& surfaces,
                                                        const TracerSettings& settings);

/// From the cells of a grid's tree, counted from `corner`, to render space.
[[nodiscard]] glm::dmat4x3 render_from_cells(const surface::Layout& layout, std::size_t grid,
                                             const glm::ivec3& corner = glm::ivec3(0));

/// In render space.
[[nodiscard]] Box grid_box(const surface::Layout& layout, std::size_t grid);

/// Settles Tracer::automatic, and throws a DeviceError for a tracer that the device lacks.
[[nodiscard]] Tracer choose_tracer(const DeviceInfo& device, Tracer wanted);

/// The build of the shader `kernel` for a tracer.
[[nodiscard]] std::string shader_name(std::string_view kernel, Tracer tracer, bool has_textures);

} // namespace luxel::trace
