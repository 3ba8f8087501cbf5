// Light as a pixel stores it. Each value is a float cut short, so none can overflow and none needs
// an exposure. Those that are accumulated are rounded at random, which keeps their mean.

import core.channels;
import core.hash;
import render.realtime.pixels;
import surface.surfaces;

/// Light is shared only between surfaces of one finish. Colour does not count: it is divided out.
static const uint finish_sky = 0;
/// The pixel has no light in this signal.
static const uint finish_empty = 1;
static const uint finish_matte = 2;
/// Matte and glossy lobes that had to stay in one signal.
static const uint finish_mixed = 3;
static const uint finish_glossy = 4;
/// Of a cloud, and of whatever lies in or behind it.
static const uint finish_cloudy = 5;
/// Added for the image of a surface, in a mirror or through glass.
static const uint finish_image = 8;

uint kind_of(uint finish) {
    return finish & ~finish_image;
}

bool is_image(uint finish) {
    return has_specular_signal && (finish & finish_image) != 0;
}

bool is_glossy(uint finish) {
    return has_specular_signal && kind_of(finish) == finish_glossy;
}

bool is_noisy(uint finish) {
    return kind_of(finish) >= finish_matte;
}

/// Glass bends an image, and a pane's two faces reflect it at two depths.
float depth_doubt(float depth, uint finish) {
    return is_image(finish) ? 0.03 * depth : 0.0;
}

/// Added before bits are cut, it rounds to the nearest.
static const uint no_dither = 0x800;

uint dither_for(uint pixel, uint frame) {
    return pcg_hash(pixel + frame * 0x9E3779B9u) & 0xFFF;
}

/// Four floats of 20 bits, each with 12 other bits below it.
uint4 join_words(float4 values, uint dither, uint4 others) {
    return ((asuint(values) + dither) & ~0xFFFu) | others;
}

float4 values_of(uint4 words) {
    return asfloat(words & ~0xFFFu);
}

/// The light that a surface receives, which is what it sends out over its albedo. At a miss,
/// `ambient` is the sky's radiance.
struct Lighting {
    /// All that is noisy.
    float3 ambient;
    /// The sun's direct light, in units of its colour. It is noisy only in a penumbra.
    float sun;
    /// The square root of that penumbra's radius in pixels; zero where the sun's ray was free.
    float penumbra;
    uint finish;

    static const float penumbra_steps = 8.0;

    /// These leave the low 12, 8, 12 and 6 bits of the words to others.
    static Lighting unpack(uint4 words) {
        const float4 values = values_of(words);
        return { values.rgb, values.a, float(penumbra_bits(words.w)) / (64.0 * penumbra_steps), words.y >> 8 & 15 };
    }

    static Lighting sun_only(uint last_word) { return unpack(uint4(0, 0, 0, last_word)); }

    /// These grow with the penumbra.
    static uint penumbra_bits(uint last_word) { return last_word & 0xFC0; }

    static bool has_finish(uint4 words, uint finish) { return ((words.y ^ finish << 8) & 0xF00) == 0; }

    uint4 pack(uint dither, uint4 others) {
        const uint code = uint(min(penumbra * penumbra_steps + 0.5, 63.0));
        return join_words(float4(ambient, sun), dither, others | uint4(0, finish << 8, 0, code << 6));
    }
}

/// One path's light in one signal.
struct Sample {
    Lighting lighting;
    float3 albedo;

    /// No albedo is darker, so that a path learns the light in every channel.
    static const float least_albedo = exp2(-16.0);

    static uint3 pack_albedo(float3 albedo) { return max(uint3(sqrt(saturate(albedo)) * 4095.0 + 0.5), 1); }

    static float3 unpack_albedo(uint3 words) {
        const float3 root = float3(words & 0xFFF) / 4095.0;
        return root * root;
    }

    /// Green is split between two words.
    static uint4 pack(Lighting lighting, uint3 albedo, uint dither) {
        return lighting.pack(dither, uint4(albedo.r, albedo.g & 0xFF, albedo.b, albedo.g >> 8));
    }

    static Sample load(uint4* address) {
        const uint4 words = loadAligned<16>(address);
        return { Lighting.unpack(words), unpack_albedo(uint3(words.x, (words.y & 0xFF) | words.w << 8, words.z)) };
    }

    static void add_ambient(uint4* address, float3 more, uint dither) {
        const uint4 words = loadAligned<16>(address);
        storeAligned<16>(address, uint4(join_words(values_of(words) + float4(more, 0.0), dither, words & 0xFFF).xyz, words.w));
    }

    /// What Lighting is multiplied by.
    float3 reflectance() { return kind_of(lighting.finish) == finish_sky ? 1.0 : albedo; }

    float3 radiance(Lighting received, float3 sun_color) { return reflectance() * (received.ambient + received.sun * sun_color); }
}

/// How the signal's surface scatters, in two halves that passes write apart.
struct LobeShape {
    uint16_t* halves;

    /// What NVIDIA's denoisers take for the sky's distance.
    static const float furthest = 65504.0;

    __init(uint* lobes, uint pixel) { halves = (uint16_t*)(lobes + pixel); }

    /// To what the path met next; zero if it did not follow this signal's lobes.
    float distance() { return asfloat(uint(halves[0]) << 15); }
    void set_distance(float metres) { halves[0] = uint16_t((asuint(min(metres, furthest)) + 0x4000) >> 15); }

    float roughness() { return float(halves[1] & 0xFF) / 255.0; }
    /// The radius, in pixels, over which it spreads each point that it reflects.
    float blur() { return float(halves[1] >> 8) / 2.0; }
    void set_spread(float roughness, float blur) {
        halves[1] = uint16_t(uint(roughness * 255.0 + 0.5) | uint(min(blur * 2.0 + 0.5, 255.0)) << 8);
    }
}

/// Lighting over many frames or pixels.
struct Light {
    Lighting lighting;
    /// Of the ambient light's brightness. Over `weight`, it is that of the stored mean, which is what
    /// the filter keeps here instead.
    float variance;
    /// How many whole frames the ambient light stands for.
    float weight;
    /// Frames since the last restart, that one included.
    uint age;
    /// The reason for it.
    uint restart;
    /// From the pixel to where the ambient light was gathered, in pixels.
    float2 drift;

    static const float most_weight = 255.0;
    static const uint most_age = 511;
    static const float drift_steps = 5.0;

    static Light load(uint4* address) { return unpack(loadAligned<16>(address)); }

    static Light unpack(uint4 words) {
        const float2 drift = float2(int2(int(words.w << 29), int(words.w << 26)) >> 29) / drift_steps;
        return { Lighting.unpack(words), asfloat((words.x & 0xFFF) << 19), float(words.y & 0xFF), words.z >> 3 & most_age, words.z & 7, drift };
    }

    void store(uint4* address, uint dither) {
        const uint spread = (asuint(min(variance, 1e37)) + (dither << 7)) >> 19;
        const uint2 steps = uint2(int2(clamp(floor(drift * drift_steps + float(dither) / 4096.0), -3.0, 3.0))) & 7;
        storeAligned<16>(address, lighting.pack(dither, uint4(spread, uint(weight), age << 3 | restart, steps.x | steps.y << 3)));
    }
}

/// What variances are taken of. Its square must stay a float.
float brightness(float3 light) {
    return min(mean_channel(light), 1e18);
}

/// Radiance in three floats of 18 bits, and how many frames it stands for.
struct Color {
    float3 radiance;
    /// In halves.
    float weight;
    /// It may hold light from surfaces that slide past each other.
    bool is_mixed;

    static const float most_weight = 255.0;

    static Color load(uint2* address) {
        const uint2 words = loadAligned<8>(address);
        const uint3 bits = uint3(words.x >> 1, words.y >> 1, words.x << 17 | (words.y & 0x3C00) << 3);
        return { asfloat(bits & 0x7FFFE000), float(words.y & 0x1FF) / 2.0, (words.y & 0x200) != 0 };
    }

    void store(uint2* address, uint dither) {
        const uint3 bits = (asuint(radiance) + 2 * dither + 1) >> 13 & 0x3FFFF;
        storeAligned<8>(address, uint2(bits.r << 14 | bits.b >> 4, bits.g << 14 | (bits.b & 15) << 10 | uint(is_mixed) << 9 | uint(weight * 2.0)));
    }
}

/// From a pixel to where its surface was in the last frame, in pixels: two signed floats of 16 bits,
/// exact to 1/256 up to 16 pixels.
uint pack_motion(float2 motion) {
    const uint2 bits = asuint(clamp(motion, -65000.0, 65000.0) * exp2(-112.0));
    const uint2 halves = (bits >> 16 & 0x8000) | ((bits + 0x1000) >> 13 & 0x7FFF);
    return halves.x | halves.y << 16;
}

float2 unpack_motion(uint word) {
    const uint2 halves = uint2(word, word >> 16);
    return asfloat((halves & 0x8000) << 16 | (halves & 0x7FFF) << 13) * exp2(112.0);
}

/// After light has changed by this share, history may count for so many frames. It then lags by at
/// most 2% of the light.
float frames_after_change(float share) {
    return 0.02 / max(share, 1e-6);
}

/// The whole frames that ambient light at `position` may count for. No patches mean no change.
float ambient_frames(float2* changes, uint patches_in_a_row, float2 position) {
    return patches_in_a_row == 0 ? 1e6 : floor(frames_after_change(changes[patch_at(position, patches_in_a_row)].y));
}
