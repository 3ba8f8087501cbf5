import gpu.launch;

#include "render/tone_map.h"

ConstantBuffer<ToneMapping> tone_mapping;

/// Stephen Hill's fit of the ACES rendering and sRGB output transforms.
float3 aces(float3 color) {
    const float3x3 rendering_from_rec709 = float3x3(0.59719, 0.35458, 0.04823, //
                                                    0.07600, 0.90834, 0.01566, //
                                                    0.02840, 0.13383, 0.83777);
    const float3x3 rec709_from_output = float3x3(1.60475, -0.53108, -0.07367, //
                                                 -0.10208, 1.10813, -0.00605, //
                                                 -0.00327, -0.07276, 1.07602);
    // The fit shows middle grey at 0.11; this gain keeps it at 0.18, as AgX about does.
    const float3 x = mul(rendering_from_rec709, color * 1.45);
    const float3 toned =
        (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
    return mul(rec709_from_output, toned);
}

/// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its curve.
float3 agx(float3 color) {
    const float3x3 inset = float3x3(0.842479, 0.078434, 0.079224, //
                                    0.042328, 0.878469, 0.079166, //
                                    0.042376, 0.078434, 0.879143);
    const float3x3 outset = float3x3(1.196879, -0.098021, -0.099030, //
                                     -0.052897, 1.151903, -0.098961, //
                                     -0.052972, -0.098043, 1.151074);
    const float darkest_stop = -12.47393;
    const float stops = 16.5;
    const float3 x = saturate((log2(max(mul(inset, color), 1e-10)) - darkest_stop) / stops);
    const float3 curve =
        (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(mul(outset, curve), 0.0), 2.2);
}

/// Linear, from 0 to 1.
float3 tone(float3 exposed, bool uses_agx) {
    // Both curves are white long before this, and their arithmetic would overflow after it.
    const float3 limited = min(exposed, 1e6);
    return saturate(uses_agx ? agx(limited) : aces(limited));
}

float3 srgb_from_linear(float3 color) {
    return select(color <= 0.0031308, 12.92 * color, 1.055 * pow(color, 1.0 / 2.4) - 0.055);
}

[shader("compute")]
[numthreads(128, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const uint pixel = thread_index(id);
    if (pixel >= tone_mapping.pixel_count) {
        return;
    }
    const float3 toned = tone(tone_mapping.radiance[pixel] * tone_mapping.scale, tone_mapping.uses_agx != 0);
    const uint3 bytes = uint3(srgb_from_linear(toned) * 255.0 + 0.5);
    tone_mapping.colors[pixel] = bytes.r | bytes.g << 8 | bytes.b << 16;
}
