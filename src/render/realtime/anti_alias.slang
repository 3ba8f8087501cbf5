// Multiplies light and albedo, and averages that colour over the frames, whose camera rays pass
// through different places in the pixel. While nothing moves, no history is rejected, so the mean is
// that of the reference's box filter.

import render.layers;
import render.realtime.g_buffer;
import render.realtime.pixels;
import render.realtime.records;
import surface.surfaces;

ConstantBuffer<AntiAliasPass> anti_alias;

/// Each resampling softens edges, so a pixel that moves this far keeps only so many frames.
static const float full_speed = 0.25;
static const float moving_weight = 5.0;
/// With this much, the next eight frames leave a change 4% of its ghost.
static const float changed_weight = 0.75;
/// Later frames have more history in their light, so they count more.
static const float weight_of_a_frame = 0.5;

/// This frame's colours in 3 by 3 pixels.
struct Neighbourhood {
    float3 own;
    /// An estimate of the whole pixel's mean.
    float3 interpolated;
    float3 least;
    float3 most;
    float mean_age;
    /// The pixel whose surface is nearest. An edge moves with that.
    uint front;

    __init(int2 pixel) {
        own = 0.0;
        interpolated = 0.0;
        least = 3e38;
        most = 0.0;
        mean_age = 0.0;
        front = index_of(pixel);
        float nearest = 0.0;
        float shares = 0.0;
        [ForceUnroll]
        for (int tap = 0; tap < 9; ++tap) {
            const int2 way = int2(tap % 3, tap / 3) - 1;
            const uint index = index_of(nearest_in_picture(pixel + way));
            const Light light = Light.load(anti_alias.light + index);
            float3 color = Sample.load(anti_alias.samples + index).reflectance() * (light.lighting.ambient + light.lighting.sun * anti_alias.sun_color);
            if (has_emitters) {
                color += Color.load(anti_alias.emission + index).radiance;
            }
            own = tap == 4 ? color : own;
            const float2 offset = float2(way) + anti_alias.within_pixel - 0.5;
            const float share = exp(-2.5 * dot(offset, offset));
            interpolated += share * color;
            shares += share;
            least = min(least, color);
            most = max(most, color);
            mean_age += float(light.age) / 9.0;

            const float reverse_z = GBuffer(anti_alias.g_buffer).geometry(index).reverse_z * (tap == 4 ? 1.02 : 1.0);
            front = reverse_z > nearest ? index : front;
            nearest = max(nearest, reverse_z);
        }
        interpolated /= shares;
    }
}

/// The weights of the four pixels around a place that is `t` of the way between the middle two.
float4 catmull_rom(float t) {
    return float4(t * (t * (1.0 - 0.5 * t) - 0.5), t * t * (1.5 * t - 2.5) + 1.0, t * (t * (2.0 - 1.5 * t) + 0.5), t * t * (0.5 * t - 0.5));
}

Color resample(float2 centre) {
    const float2 corner = floor(centre);
    const float4 columns = catmull_rom(centre.x - corner.x);
    const float4 rows = catmull_rom(centre.y - corner.y);
    Color color = { float3(0.0), Color.load(anti_alias.last_colors + index_of(nearest_in_picture(int2(round(centre))))).weight };
    [ForceUnroll]
    for (int tap = 0; tap < 16; ++tap) {
        const int2 pixel = nearest_in_picture(int2(corner) + int2(tap % 4, tap / 4) - 1);
        color.radiance += columns[tap % 4] * rows[tap / 4] * Color.load(anti_alias.last_colors + index_of(pixel)).radiance;
    }
    return color;
}

/// The colour before this frame, from `centre` in the last one.
Color recall(int2 pixel, float2 centre, Neighbourhood around) {
    if (anti_alias.restarts != 0 || !is_in_picture(int2(round(centre)))) {
        return {};
    }
    Color color;
    bool is_doubtful = anti_alias.is_still == 0;
    if (is_doubtful) {
        color = resample(centre);
        const float speed = saturate(length(centre - float2(pixel)) / full_speed);
        color.weight = min(color.weight, min(moving_weight / max(speed, 1e-3), weight_of_a_frame * (around.mean_age - 1.0) + 0.5));
    } else {
        color = Color.load(anti_alias.last_colors + index_of(pixel));
    }
    if (anti_alias.patches_in_a_row != 0) {
        const float2 shares = anti_alias.changes[patch_at(centre, anti_alias.patches_in_a_row)];
        const float frames = max(changed_weight, frames_after_change(max(shares.x, shares.y)));
        is_doubtful = is_doubtful || frames < moving_weight;
        color.weight = min(color.weight, frames);
    }
    color.radiance = is_doubtful ? clamp(color.radiance, around.least, around.most) : color.radiance;
    return color;
}

void average_layers(uint index, float2 centre, float share) {
    const uint last = index_of(nearest_in_picture(int2(round(centre))));
    for (uint layer = 1; layer < layer_count(); ++layer) {
        const float3 fresh = anti_alias.layers[index * layer_count() + layer];
        const float3 before = anti_alias.last_layer_means[last * layer_count() + layer];
        anti_alias.layer_means[index * layer_count() + layer] = share == 1.0 ? fresh : lerp(before, fresh, share);
    }
}

[shader("compute")]
[numthreads(tile_size, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    int2 pixel;
    if (is_phantom(thread_index(id), anti_alias.frame) || !find_place(thread_index(id), view.size, pixel)) {
        return;
    }
    const uint index = index_of(pixel);
    const Neighbourhood around = Neighbourhood(pixel);
    const float2 centre = float2(pixel) + unpack_motion(anti_alias.motion[around.front]);
    const Color before = recall(pixel, centre, around);

    const float share = 1.0 / (before.weight + 1.0);
    const float3 fresh = lerp(around.own, around.interpolated, anti_alias.interpolates != 0 ? share : 0.0);
    const Color color = { (1.0 - share) * before.radiance + share * fresh, min(before.weight + weight_of_a_frame, Color.most_weight) };
    color.store(anti_alias.colors + index, dither_for(index, anti_alias.frame + 0x40000000));
    average_layers(index, centre, share);
}
