#include "oracle/oracle.hpp"
#include "oracle/view.hpp"
#include "oracle/world.hpp"

#include <oneapi/tbb/parallel_for.h>

namespace luxel::oracle {

std::vector<PixelSurface> surfaces(const scene::Snapshot& snapshot,
                                   const RenderSettings& settings) {
    return surfaces(World(snapshot, settings), settings);
}

std::vector<PixelSurface> surfaces(const World& world, const RenderSettings& settings) {
    const View view(settings);
    std::vector<PixelSurface> pixels(std::size_t{settings.width} * settings.height);
    tbb::parallel_for(0U, settings.height, [&](std::uint32_t y) {
        for (std::uint32_t x = 0; x < settings.width; ++x) {
            const Ray ray = view.centre_ray(x, y);
            const Hit hit = world.trace(ray, centre_ray_rule());
            pixels[(std::size_t{y} * settings.width) + x] = {
                .kind = hit.kind,
                .face = hit.face,
                .cell = hit.cell,
                .triangle = hit.point ? hit.point->triangle().number : 0,
                .instance = hit.instance,
                .material = hit.material,
                .depth = static_cast<float>(hit.distance * view.depth_per_metre(ray)),
                .normal = hit.point ? hit.point->shading_normal() : hit.normal,
                .albedo = world.finish(hit).albedo};
        }
    });
    return pixels;
}

} // namespace luxel::oracle
