#include "render/tone_map.hpp"

#include "core/require.hpp"
#include "render/pixel_runs.hpp"
#include "render/tone_map.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>
#include <vector>

namespace luxel::render {
namespace {

/// Gives `count` pixels of `image`, from `first` on, the colours of those that start `radiance`.
void tone_pixels(gpu::Device& device, const gpu::Buffer& radiance, const DisplaySettings& settings,
                 DisplayImage& image, std::size_t first, std::uint32_t count) {
    const float scale = exposure_scale(settings.exposure);
    const gpu::Pipeline& pipeline = device.pipeline("tone_map");
    using Color = std::array<std::uint8_t, 4>;
    read_pixel_runs<Color>(
        device, count,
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
        [stride = image.channels,
         output = image.values.data() + (first * image.channels)](const Color& color) mutable {
            std::memcpy(std::exchange(output, output + stride), color.data(), 3);
        });
}

} // namespace

float exposure_scale(float exposure) {
    require(std::abs(exposure) <= 100.0F, "the exposure must lie between -100 and 100");
    return std::exp2(exposure);
}

void prepare_tone_map(gpu::Device& device) {
    device.start_pipeline("tone_map");
}

DisplayImage tone_map(gpu::Device& device, const gpu::Buffer& radiance, const glm::uvec2& size,
                      const DisplaySettings& settings) {
    DisplayImage image(size.x, size.y, 3);
    tone_pixels(device, radiance, settings, image, 0, size.x * size.y);
    return image;
}

DisplayImage tone_map(gpu::Device& device, const ImageView& radiance, const Image& alpha,
                      const DisplaySettings& settings) {
    const bool has_alpha = !alpha.values.empty();
    DisplayImage image(radiance.width, radiance.height, has_alpha ? 4 : 3);
    const std::size_t longest = std::clamp<std::size_t>(
        device.ledger().headroom() / 4 / sizeof(glm::vec3), 1024, 1U << 21U);
    std::vector<float> uncovered;
    for (std::size_t first = 0; first < image.pixel_count(); first += longest) {
        const std::size_t count = std::min(longest, image.pixel_count() - first);
        std::span<const float> colors = radiance.values.subspan(3 * first, 3 * count);
        if (has_alpha) {
            // The curve is for the colour of what covers the pixel. Dimmed, it would leave a dark
            // fringe.
            uncovered.resize(colors.size());
            tbb::parallel_for(std::size_t{0}, count, [&](std::size_t pixel) {
                const float cover = alpha.values[first + pixel];
                for (std::size_t index = 3 * pixel; index < 3 * (pixel + 1); ++index) {
                    uncovered[index] = cover > 0.0F ? colors[index] / cover : 0.0F;
                }
                image.values[(4 * (first + pixel)) + 3] =
                    static_cast<std::uint8_t>(std::lround(255.0F * std::clamp(cover, 0.0F, 1.0F)));
            });
            colors = uncovered;
        }
        tone_pixels(device, device.upload(colors, {"a run of pixels"}), settings, image, first,
                    static_cast<std::uint32_t>(count));
    }
    return image;
}

} // namespace luxel::render
