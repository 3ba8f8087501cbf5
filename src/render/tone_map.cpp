#include "render/tone_map.hpp"

#include "render/pixel_runs.hpp"
#include "render/tone_map.h"

#include <cmath>

namespace luxel::render {

DisplayImage tone_map(gpu::Device& device, const gpu::Buffer& radiance, const glm::uvec2& size,
                      const DisplaySettings& settings) {
    const gpu::Pipeline& pipeline = device.pipeline("tone_map");
    DisplayImage image(size.x, size.y, 3);
    auto output = image.values.begin();
    read_pixel_runs<std::array<std::uint8_t, 4>>(
        device, size.x * size.y,
        [&](gpu::Commands& commands, const PixelRun& run) {
            gpu::Pass pass = commands.pass("tone map", pipeline);
            pass.set(
                "tone_mapping",
                shared::ToneMapping{.radiance = pass.read(radiance, run.first * sizeof(glm::vec3)),
                                    .colors = pass.write(run.output),
                                    .pixel_count = run.count,
                                    .scale = std::exp2(settings.exposure),
                                    .uses_agx = settings.tone_map == ToneMap::agx});
            pass.launch(run.count);
        },
        [&](const auto& color) { output = std::copy_n(color.begin(), 3, output); });
    return image;
}

} // namespace luxel::render
