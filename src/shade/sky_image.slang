import core.channels;
import shade.directions;
import shade.distant_lights;

#include "shade/sky_image.h"

ConstantBuffer<SkyImage> sky_image;

[SpecializationConstant]
const bool has_sky_image = true;

/// Field by field, because Debian 12's Mesa cannot copy a nested struct out of a buffer.
SkyImage load_sky_image() {
    SkyImage sky = {};
    sky.texels = sky_image.texels;
    sky.rows = { sky_image.rows.cumulative, sky_image.rows.guide, sky_image.rows.size, sky_image.rows.guide_size };
    sky.columns = { sky_image.columns.cumulative, sky_image.columns.guide, sky_image.columns.size,
                    sky_image.columns.guide_size };
    sky.color = sky_image.color;
    sky.rotation = sky_image.rotation;
    sky.pdf_scale = sky_image.pdf_scale;
    return sky;
}

extension Distributions {
    /// An outcome of distribution `which`. Leaves `random` uniform again.
    uint pick(uint which, inout float random) {
        float* sums = cumulative + which * (size + 1);
        uint* range = guide + (which * (guide_size + 1) + uint(random * float(guide_size)));
        uint low = range[0];
        for (uint high = range[1]; low < high;) {
            const uint middle = (low + high + 1) / 2;
            if (sums[middle] <= random) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        random = saturate((random - sums[low]) / (sums[low + 1] - sums[low]));
        return low;
    }
}

/// Between -1 and 1, with density 1 - |x|.
float tent_offset(float random) {
    return random < 0.5 ? sqrt(2.0 * random) - 1.0 : 1.0 - sqrt(2.0 - 2.0 * random);
}

/// A sample is a texel's centre moved by a tent filter, so its PDF is the bilinear blend of the
/// texels' weights: it follows the radiance exactly, even across a sun of one texel.
extension SkyImage : IDistantLight {
    LightSample sample(float2 random) {
        if (!has_sky_image) {
            return { float3(0.0, 1.0, 0.0), float3(0.0), 0.0 };
        }
        const uint row = rows.pick(0, random.y);
        const uint column = columns.pick(row, random.x);
        float2 place =
            float2(column, row) + 0.5 + float2(tent_offset(random.x), tent_offset(random.y));
        place /= float2(columns.size, rows.size);
        // Folding at the poles is what clamping does to the blend.
        place.y = min(abs(place.y), 2.0 - place.y);

        const float2 around = on_circle(frac(place.x - rotation));
        const float sine = abs(sin(pi * place.y));
        const LightValue seen = look_up(place, sine);
        return { float3(sine * around.y, cos(pi * place.y), -sine * around.x),
                 seen.pdf > 1e-30 ? seen.radiance / seen.pdf : 0.0, seen.pdf };
    }

    LightValue evaluate(float3 towards) {
        if (!has_sky_image) {
            return { float3(0.0), 0.0 };
        }
        const float sine = length(towards.xz);
        const float azimuth = sine > 0.0 ? atan2(towards.x, -towards.z) : 0.0;
        return look_up(float2(0.5 + azimuth / (2.0 * pi) + rotation, atan2(sine, towards.y) / pi),
                       sine);
    }

    /// `place` spans 0 to 1 from the top left, and wraps sideways. `sine` is its polar angle's.
    LightValue look_up(float2 place, float sine) {
        const float2 grid =
            float2(frac(place.x) * float(columns.size), place.y * float(rows.size)) - 0.5;
        const int2 low = int2(floor(grid));
        const float2 share = grid - float2(low);
        const uint left = low.x < 0 ? columns.size - 1 : min(uint(low.x), columns.size - 1);
        const uint right = left + 1 < columns.size ? left + 1 : 0;
        float3 radiance = 0.0;
        float weight = 0.0;
        [ForceUnroll]
        for (int step = 0; step < 2; ++step) {
            const uint row = uint(clamp(low.y + step, 0, int(rows.size) - 1));
            float3* line = texels + row * columns.size;
            const float3 part = (line[left] * (1.0 - share.x) + line[right] * share.x) *
                                (step == 0 ? 1.0 - share.y : share.y);
            radiance += part;
            weight += mean_channel(part) * sin(pi * (float(row) + 0.5) / float(rows.size));
        }
        return { radiance * color, weight * pdf_scale / max(sine, 1e-6) };
    }
}
