#include "oracle/oracle.hpp"
#include "oracle/view.hpp"
#include "oracle/world.hpp"

#include <tbb/parallel_for.h>

namespace luxel::oracle {

std::vector<PixelSurface> surfaces(const scene::Snapshot& snapshot,
                                   const RenderSettings& settings) {
    const View view(settings);
    const World world(snapshot, settings);
    std::vector<PixelSurface> pixels(std::size_t{settings.width} * settings.height);
    tbb::parallel_for(0U, settings.height, [&](std::uint32_t y) {
        for (std::uint32_t x = 0; x < settings.width; ++x) {
            const Ray ray = view.centre_ray(x, y);
            const Hit hit = world.trace(ray);
            pixels[(std::size_t{y} * settings.width) + x] = {
                .kind = hit.kind,
                .face = hit.face,
                .cell = hit.cell,
                .material = hit.material,
                .depth = static_cast<float>(hit.distance * view.depth_per_metre(ray)),
                .normal = hit.normal,
                .albedo = world.finish(hit).albedo};
        }
    });
    return pixels;
}

} // namespace luxel::oracle
