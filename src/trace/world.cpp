#include "trace/world.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace luxel::trace {
namespace {

std::string name_of(Tracer tracer) {
    return tracer == Tracer::ray_query     ? "ray-query"
           : tracer == Tracer::rt_pipeline ? "rt-pipeline"
                                           : "compute";
}

} // namespace

glm::dmat4x3 render_from_cells(const surface::Layout& layout, std::size_t grid,
                               const glm::ivec3& corner) {
    glm::dmat4x3 transform = layout.snapshot->grids[grid].world_from_cells;
    transform[3] =
        transform * glm::dvec4(layout.voxels.corners[grid] + corner, 1.0) - layout.origin;
    return transform;
}

Box grid_box(const surface::Layout& layout, std::size_t grid) {
    const scene::CellBox& cells = layout.snapshot->grids[grid].grid->bounds();
    const glm::ivec3 corner = layout.voxels.corners[grid];
    if (cells.empty()) {
        return Box{glm::vec3(0.0F), glm::vec3(0.0F)}.transformed(render_from_cells(layout, grid));
    }
    return Box{cells.min - corner, cells.max - corner}.transformed(render_from_cells(layout, grid));
}

Tracer choose_tracer(const DeviceInfo& device, Tracer wanted) {
    // It is the fastest on every device that has been measured; see docs/performance.md.
    const Tracer tracer = wanted == Tracer::automatic ? Tracer::compute : wanted;
    if (std::ranges::count(device.tracers, tracer) == 0) {
        throw DeviceError(
            fmt::format("{} lacks the {} tracer; the compute tracer runs on any device",
                        device.name, name_of(tracer)));
    }
    return tracer;
}

std::string shader_name(std::string_view kernel, Tracer tracer, bool has_textures) {
    std::string name =
        fmt::format("{}_{}{}", kernel, name_of(tracer), has_textures ? "_textured" : "");
    std::ranges::replace(name, '-', '_');
    return name;
}

} // namespace luxel::trace
