// One step of an à-trous filter that is guided by variance (after Schied and others 2017), and that
// loses no light.
//
// A filter that drops unlike neighbours and renormalises lets a bright sample spread less than it
// is dimmed. Here only the weights of geometry and age, which know nothing of the noise, are
// normalised. The test of brightness is the same from both sides, and what it withholds stays in the
// pixel. So two pixels only ever exchange light.

import render.realtime.g_buffer;
import render.realtime.pixels;
import render.realtime.records;
import shade.ggx;
import surface.surfaces;
import surface.triangle;

ConstantBuffer<FilterPass> filter;

[SpecializationConstant]
const bool is_first_step = true;

/// Pixels stop mixing where the square of their difference is about 2.4 to 12 times its variance; this
/// is one over that. A young variance is uncertain, and a long stratified mean is better than its
/// variance says.
float strictness(float both_weights) {
    return mad(saturate(mad(both_weights, 1.0 / 128.0, -0.25)), 1.0 / 2.4 - 1.0 / 12.0, 1.0 / 12.0);
}

/// Here its variance is that of the mean, and later steps find it so. The first step also corrects two
/// ways in which history flatters itself: reuse makes frames alike, and where light comes in rare
/// spikes, most pixels have seen too few to know their variance.
Light light_of(uint4 words) {
    Light light = Light.unpack(words);
    if (is_first_step) {
        light.variance *= reuses_light() && kind_of(light.lighting.finish) == finish_matte ? filter.reuse_correlation : 1.0;
        const float mean = brightness(light.lighting.ambient);
        light.variance *= 1.0 + min(0.25 * light.variance / max(mean * mean, 1e-37), 4.0);
        light.variance = min(light.variance / light.weight, 1e30);
    }
    return { light.lighting, light.variance, light.weight, light.age, 0, float2(0.0) };
}

/// How much of this step a pixel's ambient light can take. A reflection is blurred less than its lobe
/// blurs it already, unless it is so young that it would be all noise.
float openness(uint pixel, Light light) {
    if (!is_glossy(light.lighting.finish)) {
        return 1.0;
    }
    return saturate((LobeShape(filter.lobes, pixel).blur() + 16.0 / light.weight) / float(filter.step) - 1.0);
}

/// A pixel's surface, which weighs the others by how like it they are.
struct Centre {
    float3 normal;
    uint packed_normal;
    Plane plane;
    /// One over the height at which a point counts half.
    float steepness;
    /// A narrow lobe shows other things as soon as the normal turns.
    float sharpness;

    __init(int2 pixel, uint finish) {
        const Geometry geometry = GBuffer(filter.g_buffer).geometry(index_of(pixel));
        packed_normal = geometry.normal;
        normal = unpack_octahedral(packed_normal);
        plane = Plane(mul(float3x3(view.right, view.down, view.forward), normal), float2(pixel) + 0.5, geometry.depth, view.pixel_size);
        const float pixels = 1.0 + float(filter.step) * (is_lone_grid ? 0.25 : 0.25 / max(abs(plane.along), 0.2));
        steepness = 1.0 / max(pixels * footprint_at(geometry.depth, view.pixel_size) + depth_doubt(geometry.depth, finish), 1e-30);
        sharpness = 0.0;
        if (is_glossy(finish)) {
            const float alpha = ggx_alpha(LobeShape(filter.lobes, index_of(pixel)).roughness());
            sharpness = 1.0 / (alpha * alpha + 0.01);
        }
    }

    float likeness(int2 offset, Geometry other) {
        const float height = steepness * plane.height_of(float2(offset), other.depth);
        const float cosine = facing(normal, packed_normal, other.normal);
        const float square = saturate(cosine) * cosine;
        const float turn = has_specular_signal ? sharpness * saturate(1.0 - cosine) : 0.0;
        return (is_lone_grid ? cosine : square * square * square / (1.0 + turn * turn)) / (1.0 + height * height);
    }
}

/// The ambient light that a pixel takes from its neighbours, before the weights are normalised.
struct AmbientExchange {
    float3 light;
    float weight;
    /// Of that sum.
    float variance;

    [mutating]
    void add(Light own, Light other, float offered) {
        // Three times that of their brightness.
        const float gap = dot(own.lighting.ambient, 1.0) - dot(other.lighting.ambient, 1.0);
        const float surprise = gap * gap / (own.variance + 1e-37 + other.variance);
        const float taken = offered * exp(surprise * (strictness(own.weight + other.weight) * -1.0 / 9.0));
        light += taken * other.lighting.ambient;
        weight += taken;
        variance += taken * taken * other.variance;
    }

    void apply(inout Light own, float scale) {
        const float kept = max(0.0, 1.0 - scale * weight);
        own.lighting.ambient = kept * own.lighting.ambient + scale * light;
        own.variance = kept * kept * own.variance + scale * scale * variance;
    }
}

/// The same for sunlight, which is noisy only in a penumbra.
struct SunExchange {
    float light;
    float weight;
    float penumbra;
    float penumbra_weight;

    /// The share of this step that a penumbra can take.
    static float softness(float penumbra) { return saturate(penumbra * (4.0 / filter.least_penumbra) - 3.0); }

    [mutating]
    void add(Lighting own, Lighting other, float offered) {
        // A lit pixel cannot know its penumbra, so it goes by the shadowed one.
        const float narrower = min(own.penumbra > 0.0 ? own.penumbra : other.penumbra, other.penumbra > 0.0 ? other.penumbra : own.penumbra);
        const float taken = offered * softness(narrower);
        light += taken * other.sun;
        weight += taken;
        penumbra += taken * other.penumbra;
        penumbra_weight += other.penumbra > 0.0 ? taken : 0.0;
    }

    void apply(inout Lighting own, float scale) {
        own.sun = max(0.0, 1.0 - scale * weight) * own.sun + scale * light;
        if (own.penumbra == 0.0 && penumbra_weight > 0.0) {
            own.penumbra = penumbra / penumbra_weight;
        }
    }
}

/// Along one axis. A tap beyond the picture's edge has no weight.
struct Taps {
    int3 places;
    float3 weights;

    __init(int own, uint size) {
        const int3 wanted = own + int3(-1, 0, 1) * filter.step;
        const bool3 exist = bool3(wanted.x >= 0, true, wanted.z < size);
        places = select(exist, wanted, int3(own));
        weights = select(exist, float3(0.6, 1.0, 0.6), float3(0.0));
    }
}

void exchange_light(int2 pixel, inout Light own) {
    const Centre centre = Centre(pixel, own.lighting.finish);
    const float own_openness = openness(index_of(pixel), own);
    const Taps columns = Taps(pixel.x, view.size.x);
    const Taps rows = Taps(pixel.y, view.size.y);
    AmbientExchange ambient = {};
    uint sun_words[8];
    float offers[8];
    float all_offers = own.weight;
    uint penumbrae = Lighting.penumbra_bits(filter.source[index_of(pixel)].w);
    [ForceUnroll]
    for (int tap = 0; tap < 8; ++tap) {
        // All but the middle.
        const int2 offset = tap_offset(tap + tap / 4);
        const int2 place = offset + 1;
        const uint index = index_of(int2(columns.places[place.x], rows.places[place.y]));
        const uint4 words = loadAligned<16>(filter.source + index);
        const Light other = light_of(words);
        const float likeness = centre.likeness(offset * filter.step, GBuffer(filter.g_buffer).geometry(index));
        // A pixel with more history is worth more.
        const float offer = columns.weights[place.x] * rows.weights[place.y] * likeness * other.weight;
        offers[tap] = Lighting.has_finish(words, own.lighting.finish) ? offer : 0.0;
        all_offers += offers[tap];
        ambient.add(own, other, offers[tap] * min(own_openness, openness(index, other)));
        sun_words[tap] = words.w;
        penumbrae = max(penumbrae, Lighting.penumbra_bits(words.w));
    }
    ambient.apply(own, 1.0 / all_offers);

    if (SunExchange.softness(Lighting.sun_only(penumbrae).penumbra) > 0.0) {
        SunExchange sun = {};
        [ForceUnroll]
        for (int tap = 0; tap < 8; ++tap) {
            sun.add(own.lighting, Lighting.sun_only(sun_words[tap]), offers[tap]);
        }
        sun.apply(own.lighting, 1.0 / all_offers);
    }
}

[shader("compute")]
[numthreads(tile_size, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    int2 pixel;
    if (!find_place(thread_index(id), view.size, pixel)) {
        return;
    }
    Light own = light_of(loadAligned<16>(filter.source + index_of(pixel)));
    if (is_noisy(own.lighting.finish)) {
        exchange_light(pixel, own);
    }
    own.store(filter.target + index_of(pixel), no_dither);
}
