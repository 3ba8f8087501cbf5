#include "render/tone_map.hpp"

#include "core/require.hpp"
#include "render/pixel_runs.hpp"
#include "render/tone_map.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

namespace luxel::render {

float exposure_scale(float exposure) {
    require(std::abs(exposure) <= 100.0F, "the exposure must lie between -100 and 100");
    return std::exp2(exposure);
}

void prepare_tone_map(gpu::Device& device) {
    std::ignore = device.pipeline("tone_map");
}

DisplayImage tone_map(gpu::Device& device, const gpu::Buffer& radiance, const glm::uvec2& size,
                      const DisplaySettings& settings) {
    const float scale = exposure_scale(settings.exposure);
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
                                    .scale = scale,
                                    .uses_agx = settings.tone_map == ToneMap::agx});
            pass.launch(run.count);
        },
        [&](const auto& color) { output = std::copy_n(color.begin(), 3, output); });
    return image;
}

DisplayImage tone_map(gpu::Device& device, const Image& radiance, const Image& alpha,
                      const DisplaySettings& settings) {
    const bool has_alpha = !alpha.values.empty();
    DisplayImage image(radiance.width, radiance.height, has_alpha ? 4 : 3);
    const std::size_t longest = std::clamp<std::size_t>(
        device.ledger().headroom() / 4 / sizeof(glm::vec3), 1024, 1U << 21U);
    for (std::size_t first = 0; first < image.pixel_count(); first += longest) {
        const std::size_t count = std::min(longest, image.pixel_count() - first);
        const auto run = std::span(radiance.values).subspan(3 * first, 3 * count);
        // The curve is for the colour of what covers the pixel. Dimmed, it would leave a dark
        // fringe.
        std::vector<float> colors(run.begin(), run.end());
        for (std::size_t index = 0; has_alpha && index < colors.size(); ++index) {
            const float cover = alpha.values[first + (index / 3)];
            colors[index] = cover > 0.0F ? colors[index] / cover : 0.0F;
        }
        const DisplayImage toned =
            tone_map(device, device.upload(colors, {"a run of pixels"}), {count, 1}, settings);
        for (std::size_t pixel = 0; pixel < count; ++pixel) {
            const auto shown = std::span(image.values).subspan((first + pixel) * image.channels);
            std::copy_n(&toned.values[3 * pixel], 3, shown.begin());
            if (has_alpha) {
                const float cover = std::clamp(alpha.values[first + pixel], 0.0F, 1.0F);
                shown[3] = static_cast<std::uint8_t>(std::lround(255.0F * cover));
            }
        }
    }
    return image;
}

} // namespace luxel::render
