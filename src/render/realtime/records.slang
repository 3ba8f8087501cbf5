// Light as a pixel stores it. Each value is a float cut short, so none can overflow and none needs
// an exposure. Those that are accumulated are rounded at random, which keeps their mean.

import core.channels;
import core.hash;
import render.realtime.pixels;
import surface.surfaces;

/// Light is shared only between surfaces of one finish. Colour does not count: it is divided out.
static const uint finish_none = 0;
static const uint finish_matte = 1;
static const uint finish_plastic = 2;
/// These show their surroundings, and so change with the view. Each has three steps of roughness.
static const uint finish_metal = 3;
static const uint finish_glass = 6;

uint finish_of(Material material) {
    const uint step = uint(material.roughness > 0.15) + uint(material.roughness > 0.45);
    return material.transmission > 0.5 ? finish_glass + step
           : material.metallic > 0.5   ? finish_metal + step
           : material.specular > 0.0   ? finish_plastic
                                       : finish_matte;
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
        return { values.rgb, values.a, float(words.w >> 6 & 63) / penumbra_steps, words.y >> 8 & 15 };
    }

    uint4 pack(uint dither, uint4 others) {
        const uint code = uint(min(penumbra * penumbra_steps + 0.5, 63.0));
        return join_words(float4(ambient, sun), dither, others | uint4(0, finish << 8, 0, code << 6));
    }
}

/// One path's result.
struct Sample {
    Lighting lighting;
    float3 albedo;

    /// No albedo is darker, so that a path learns the light in every channel.
    static const float least_albedo = exp2(-16.0);

    static uint3 pack_albedo(float3 albedo) { return uint3(sqrt(saturate(albedo)) * 4095.0 + 0.5); }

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

    /// What Lighting is multiplied by. A highlight shows even on black.
    float3 reflectance() {
        return lighting.finish == finish_none ? 1.0 : albedo + (lighting.finish == finish_matte ? 0.0 : 0.04);
    }
}

/// Lighting over many frames or pixels.
struct Light {
    Lighting lighting;
    /// Of the ambient light's brightness. Over `weight`, it is that of the stored mean.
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

    static Light load(uint4* address) {
        const uint4 words = loadAligned<16>(address);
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
