#include "render/profile.hpp"

#include "luxel/error.hpp"
#include "render/layers.h"
#include "render/path_counters.h"

#include <algorithm>

namespace luxel::render {

std::uint32_t layer_of(Aov which, const RenderSettings& settings) {
    if (!is_light(which)) {
        throw InputError("only the realtime profile has that AOV");
    }
    if (!settings.split_light) {
        throw InputError("the sun, sky and indirect AOVs need RenderSettings::split_light");
    }
    return which == Aov::sun   ? shared::layer_sun
           : which == Aov::sky ? shared::layer_sky
                               : shared::layer_indirect;
}

Image read_image(gpu::Device& device, const gpu::Buffer& images, const RenderSettings& settings,
                 std::uint32_t index) {
    Image image(settings.width, settings.height, 3);
    const auto bytes = std::as_writable_bytes(std::span(image.values));
    device.read(images, index * bytes.size(), bytes);
    return image;
}

void add_times(RenderStats& stats, const gpu::SubmissionResult& result) {
    for (const auto& [name, seconds] : result.pass_seconds) {
        stats.pass_seconds[name] += seconds;
    }
    stats.longest_submission_seconds = std::max(stats.longest_submission_seconds, result.seconds);
}

std::uint64_t counted_rays(gpu::Device& device, const gpu::Buffer& counters) {
    const glm::uvec2 rays = device.download<shared::PathCounters>(counters).front().total_rays;
    return (std::uint64_t{rays.y} << 32U) | rays.x;
}

} // namespace luxel::render
