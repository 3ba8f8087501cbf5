import gpu.launch;
import render.tone_map;

#include "render/present/present.h"

ConstantBuffer<Presentation> presentation;

float3 shown_color(Presentation job, uint2 pixel) {
    const float3 exposed = job.radiance[pixel.y * job.picture_size.x + pixel.x] * job.scale;
    if (job.curve == curve_none) {
        return exposed;
    }
    return tone(exposed, job.curve == curve_agx);
}

/// A tent as wide as the coarser grid's pixels. It follows the tone map, or edges of lamps would
/// stay jagged.
float3 resampled_color(Presentation job, uint2 texel) {
    if (all(job.picture_size == job.target_size)) {
        return shown_color(job, texel);
    }
    const float2 ratio = float2(job.picture_size) / float2(job.target_size);
    const float2 centre = (float2(texel) + 0.5) * ratio - 0.5;
    const float2 radius = max(ratio, 1.0);
    const uint2 first = uint2(max(floor(centre - radius) + 1.0, 0.0));
    const uint2 end = min(uint2(ceil(centre + radius)), job.picture_size);
    float4 sum = 0.0;
    for (uint y = first.y; y < end.y; ++y) {
        for (uint x = first.x; x < end.x; ++x) {
            const float2 weights = saturate(1.0 - abs(float2(x, y) - centre) / radius);
            sum += weights.x * weights.y * float4(shown_color(job, uint2(x, y)), 1.0);
        }
    }
    return sum.rgb / sum.w;
}

uint opaque_srgb(float3 color, uint bits) {
    const uint3 levels = uint3(srgb_from_linear(saturate(color)) * float((1u << bits) - 1) + 0.5);
    return levels.r | levels.g << bits | levels.b << 2 * bits | ~0u << 3 * bits;
}

[shader("compute")]
[numthreads(128, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const Presentation job = presentation;
    const uint index = thread_index(id);
    const uint2 texel = uint2(index % job.target_size.x, index / job.target_size.x);
    if (texel.y >= job.target_size.y) {
        return;
    }
    const float3 color = resampled_color(job, texel);
    if (job.packing == packs_floats) {
        ((float4*)job.texels)[index] = float4(color, 1.0);
    } else if (job.packing == packs_halves) {
        const float3 limited = min(color, 65504.0);
        ((uint2*)job.texels)[index] = uint2(packHalf2x16(limited.rg), packHalf2x16(float2(limited.b, 1.0)));
    } else {
        job.texels[index] = opaque_srgb(job.is_reversed != 0 ? color.bgr : color,
                                        job.packing == packs_10_bits ? 10 : 8);
    }
}
