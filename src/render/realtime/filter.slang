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

/// Pixels stop mixing where the square of their difference is about this many times its variance. A
/// young variance is uncertain, and a long stratified mean is better than its variance says.
float tolerated_variances(float both_weights) {
    return clamp(384.0 / both_weights, 2.4, 12.0);
}

/// The first step corrects two ways in which history flatters itself. Where light comes in rare
/// spikes, most pixels have seen too few to know their variance.
Light load_light(uint pixel) {
    Light light = Light.load(filter.source + pixel);
    if (filter.step == 1) {
        light.variance *= kind_of(light.lighting.finish) == finish_matte ? filter.reuse_correlation : 1.0;
        const float mean = brightness(light.lighting.ambient);
        light.variance *= 1.0 + min(0.25 * light.variance / max(mean * mean, 1e-37), 4.0);
        light.variance = min(light.variance, 1e37);
    }
    return light;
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
        const float cosine = saturate(facing(normal, packed_normal, other.normal));
        const float square = cosine * cosine;
        const float turn = has_specular_signal ? sharpness * (1.0 - cosine) : 0.0;
        return (is_lone_grid ? cosine : square * square * square / (1.0 + turn * turn)) / (1.0 + height * height);
    }
}

/// What a pixel takes from its neighbours, before the weights are normalised.
struct Exchange {
    float3 ambient;
    float ambient_weight;
    /// Of that sum.
    float variance;
    float sun;
    float sun_weight;
    float penumbra;
    float penumbra_weight;
    /// All that was offered, whether or not it was taken.
    float offered;

    [mutating]
    void add(Light own, Light other, float likeness, float openness) {
        // A pixel with more history is worth more.
        const float weight = likeness * other.weight;
        offered += weight;

        const float other_variance = other.variance / other.weight;
        const float gap = brightness(own.lighting.ambient) - brightness(other.lighting.ambient);
        const float tolerance = tolerated_variances(own.weight + other.weight) * (own.variance / own.weight + other_variance);
        const float taken = openness * weight * exp(-gap * gap / (tolerance + 1e-37));
        ambient += taken * other.lighting.ambient;
        ambient_weight += taken;
        variance += taken * taken * min(other_variance, 1e30);

        // A lit pixel cannot know its penumbra, so it goes by the shadowed one.
        const float2 both = float2(own.lighting.penumbra, other.lighting.penumbra);
        const float narrower = all(both > 0.0) ? min(both.x, both.y) : both.x + both.y;
        const float softened = weight * saturate(4.0 * narrower / filter.least_penumbra - 3.0);
        sun += softened * other.lighting.sun;
        sun_weight += softened;
        penumbra += softened * both.y;
        penumbra_weight += both.y > 0.0 ? softened : 0.0;
    }

    Light apply(Light own) {
        const float scale = 1.0 / (offered + own.weight);
        const float kept = max(0.0, 1.0 - scale * ambient_weight);
        Light light = own;
        light.lighting.ambient = kept * own.lighting.ambient + scale * ambient;
        light.variance = kept * kept * own.variance + scale * scale * own.weight * variance;
        light.lighting.sun = max(0.0, 1.0 - scale * sun_weight) * own.lighting.sun + scale * sun;
        if (own.lighting.penumbra == 0.0 && penumbra_weight > 0.0) {
            light.lighting.penumbra = penumbra / penumbra_weight;
        }
        return light;
    }
}

[shader("compute")]
[numthreads(tile_size, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    int2 pixel;
    if (!find_place(thread_index(id), view.size, pixel)) {
        return;
    }
    Light own = load_light(index_of(pixel));
    if (is_noisy(own.lighting.finish)) {
        const Centre centre = Centre(pixel, own.lighting.finish);
        const float own_openness = openness(index_of(pixel), own);
        Exchange exchange = {};
        [ForceUnroll]
        for (int tap = 0; tap < 9; ++tap) {
            const int2 way = int2(tap % 3, tap / 3) - 1;
            if (tap != 4) {
                const int2 other = pixel + way * filter.step;
                const uint index = index_of(is_in_picture(other) ? other : pixel);
                const Light light = load_light(index);
                const float likeness = centre.likeness(way * filter.step, GBuffer(filter.g_buffer).geometry(index));
                if (is_in_picture(other) && light.lighting.finish == own.lighting.finish) {
                    exchange.add(own, light, likeness * (way.x * way.y == 0 ? 0.6 : 0.36), min(own_openness, openness(index, light)));
                }
            }
        }
        own = exchange.apply(own);
    }
    own.store(filter.target + index_of(pixel), no_dither);
}
