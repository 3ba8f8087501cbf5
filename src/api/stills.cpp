#include "luxel/stills.hpp"

#include "core/digest.hpp"
#include "core/own_tasks.hpp"
#include "core/require.hpp"
#include "render/still/fingerprint.hpp"
#include "render/tone_map.hpp"

#include <fmt/core.h>

namespace luxel {

std::string fingerprint(const Scene& scene, const RenderSettings& settings) {
    Digest digest;
    digest.add(render::fingerprint(*scene.snapshot()), render::fingerprint(settings));
    return fmt::format("{:016x}", digest.value());
}

DisplayImage display_image(const Device& device, const Image& radiance,
                           const DisplaySettings& settings, const Image& alpha) {
    require(radiance.channels == 3 && radiance.values.size() == 3 * radiance.pixel_count(),
            "only an image of three channels can be tone-mapped");
    require(alpha.values.empty() ||
                (alpha.width == radiance.width && alpha.values.size() == radiance.pixel_count()),
            "alpha must be one channel of the image's size");
    return with_own_tasks(
        [&] { return render::tone_map(*device.handle(), radiance, alpha, settings); });
}

} // namespace luxel
