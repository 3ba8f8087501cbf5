// Denoises a still by diffusion. At each of several spacings, pairs of pixels exchange light, as far
// as their surfaces are alike and the patches around them differ by no more than their noise (the
// distance is that of Rousselle, Knaus and Zwicker 2012). What one gains the other loses, so the mean
// is kept. As the variance falls so does the exchange, and the picture converges.

import core.channels;
import gpu.launch;
import render.still.film;

#include "render/still/denoise.h"

ConstantBuffer<DenoiseBlock> block;

[SpecializationConstant]
const uint denoise_step = 0;

static const float least_albedo = 1e-4;
static const float tiny = 1e-30;

/// A pixel that one sample has made this many times as bright as its neighbours is a firefly.
static const float firefly_ratio = 4.0;
/// So much of it stays, in case there is no other light near by to hand the rest to.
static const float firefly_remnant = 1.0 / 64.0;

static const float normal_strictness = 4.0;
static const float plane_strictness = 3.0;
/// The share of its nearness by which a surface may leave its plane in each pixel.
static const float plane_tolerance = 0.01;
/// In the deepest noise, unlike surfaces count for this many times less.
static const float most_leniency = 12.0;
/// The weight of each of a patch's four outer pixels, against its centre's.
static const float patch_arm = 0.375;
static const float stencil_sigma = 1.25;
static const float own_weight = 0.6;

uint area() {
    return block.size.x * block.size.y;
}

/// A place in the block. One that lies outside it has the index of some pixel, and is not solid.
struct Pixel {
    int2 place;
    uint index;
    bool is_inside;

    __init(int2 at) {
        place = at;
        is_inside = all(uint2(at) < block.size);
        index = is_inside ? at.y * block.size.x + at.x : 0;
    }

    Pixel moved(int2 offset) { return Pixel(place + offset); }

    property float3 albedo { get { return block.albedo[index]; } }
    property float3 normal { get { return block.normal[index]; } }
    property float3 nearness { get { return block.nearness[index]; } }
    property float3 light { get { return block.light[index]; } }
    property float3 variance { get { return block.light[area() + index]; } }
    /// It shows a surface, and so takes part.
    property bool is_solid { get { return is_inside && block.albedo[index].r > 0.0; } }

    float* weight(uint link) { return block.weights + (link * area() + index); }

    void pass_on(float3 new_light, float3 new_variance) {
        block.next_light[index] = new_light;
        block.next_light[area() + index] = new_variance;
    }

    uint2 on_film() { return block.corner + uint2(place); }

    uint samples() {
        const uint2 tile = on_film() / tile_side;
        return block.tile_samples[tile.y * block.tiles_in_a_row + tile.x];
    }

    /// All that is noisy.
    float3 scattered_radiance() { return max(0.0, *film_layer(on_film(), 0) - film_extra(on_film(), extra_seen)); }
}

int2 stencil_offset(uint tap) {
    return int2(tap % 5, tap / 5) - 2;
}

int2 link_offset(uint link) {
    return stencil_offset(denoise_links + 1 + link);
}

float squared_length(float3 vector) {
    return dot(vector, vector);
}

void describe(Pixel pixel) {
    const uint2 place = pixel.on_film();
    const float3 cover = film_extra(place, extra_cover);
    const float say = max(cover.y, tiny);
    const float3 mean_albedo = film_extra(place, extra_albedo) / say;
    const bool is_solid = max_channel(mean_albedo) > 0.0;
    const float3 albedo = max(mean_albedo, least_albedo);
    block.albedo[pixel.index] = is_solid ? albedo : 0.0;
    block.normal[pixel.index] = film_extra(place, extra_normal) / say;
    block.nearness[pixel.index] = float3(is_solid ? say / max(cover.z, 1e-12) : 0.0, 0.0, 0.0);

    const uint samples = pixel.samples();
    // A pixel that has lost its guides among many reflections keeps its light as it is.
    const float3 light = pixel.scattered_radiance() / (is_solid ? albedo : 1.0);
    // A long stratified mean is better than its samples' variance says.
    const float stratification = min(1.0, pow(float(samples) / 16.0, -0.25));
    const float3 deviation = tamed(samples > 1 ? sqrt(max(0.0, stratification * variance_of_mean(place, samples))) / albedo : light);
    pixel.pass_on(light, is_solid ? deviation * deviation : 0.0);
}

/// As a white plane whose light is alpha. Only the pixels that show nothing else are solid in it.
void describe_shadows(Pixel pixel) {
    const bool is_solid = max_channel(film_extra(pixel.on_film(), extra_albedo)) == 0.0;
    const float alpha = film_extra(pixel.on_film(), extra_cover).x;
    block.albedo[pixel.index] = float(is_solid);
    block.normal[pixel.index] = 0.0;
    block.nearness[pixel.index] = 0.0;
    pixel.pass_on(alpha, variance_of_alpha(alpha, pixel.samples()));
}

/// Diffusion would leave a firefly as a blotch, so the host spreads its excess much wider.
void shave(Pixel pixel) {
    float around = 0.0;
    float neighbours = 0.0;
    for (uint tap = 0; tap < 25; ++tap) {
        const Pixel other = pixel.moved(stencil_offset(tap));
        if (tap != denoise_links && other.is_solid) {
            around += mean_channel(other.light * other.albedo);
            ++neighbours;
        }
    }
    const float radiance = mean_channel(pixel.light * pixel.albedo);
    const float bound = firefly_ratio * around / max(neighbours, 1.0);
    const bool is_chance = 2.0 * sqrt(mean_channel(pixel.variance * pixel.albedo * pixel.albedo)) > radiance;
    const float kept = is_chance && radiance > bound ? max(bound / radiance, firefly_remnant) : 1.0;
    pixel.pass_on(kept * pixel.light, kept * kept * pixel.variance);
    block.shaved[pixel.index] = (1.0 - kept) * pixel.light * pixel.albedo;
}

/// Towards whichever neighbour is less likely to lie across an edge.
float nearness_slope(Pixel pixel, int2 axis) {
    const Pixel ahead = pixel.moved(axis);
    const Pixel behind = pixel.moved(-axis);
    const float rise = (ahead.is_inside ? block.nearness[ahead.index].x : 0.0) - block.nearness[pixel.index].x;
    const float fall = block.nearness[pixel.index].x - (behind.is_inside ? block.nearness[behind.index].x : 0.0);
    return abs(rise) < abs(fall) ? rise : fall;
}

/// A pixel that has missed all of its rare light looks certain, and would stay as a dark speck.
void share_variance(Pixel pixel) {
    float3 sum = 0.0;
    float3 weights = tiny;
    for (uint tap = 0; tap < 25; ++tap) {
        const Pixel other = pixel.moved(stencil_offset(tap));
        const float3 common = other.is_inside ? min(pixel.albedo, other.albedo) : 0.0;
        const float3 weight = common * common * exp(-normal_strictness * squared_length(pixel.normal - other.normal));
        sum += weight * other.variance;
        weights += weight;
    }
    pixel.pass_on(pixel.light, max(pixel.variance, sum / weights));
    block.nearness[pixel.index].y = nearness_slope(pixel, int2(1, 0));
    block.nearness[pixel.index].z = nearness_slope(pixel, int2(0, 1));
}

/// About 1 if only noise sets the two apart.
float light_distance(Pixel first, Pixel second) {
    const float3 difference = min(abs(first.light - second.light), 1e18);
    const float3 noise = first.variance + second.variance + tiny;
    return mean_channel(min(difference * difference, 1e6 * noise) / noise);
}

float patch_distance(Pixel first, Pixel second) {
    float sum = light_distance(first, second);
    float weights = 1.0;
    for (int arm = 0; arm < 4; ++arm) {
        const int2 offset = (arm < 2 ? int2(1, 0) : int2(0, 1)) * (arm % 2 * 2 - 1);
        if (first.moved(offset).is_solid && second.moved(offset).is_solid) {
            // An edge that passes beside the pair does not part it.
            sum += patch_arm * min(light_distance(first.moved(offset), second.moved(offset)), 25.0);
            weights += patch_arm;
        }
    }
    return sum / weights;
}

float surface_distance(Pixel first, Pixel second) {
    const float2 offset = float2(second.place - first.place);
    const float rise = second.nearness.x - first.nearness.x;
    const float off_plane = min(abs(rise - dot(first.nearness.yz, offset)), abs(rise - dot(second.nearness.yz, offset)));
    const float tolerance = plane_tolerance * length(offset) * max(first.nearness.x, second.nearness.x);
    const float noise = mean_channel(first.variance + second.variance) * 3.0 / (squared_length(tamed(first.light + second.light)) + tiny);
    return (normal_strictness * squared_length(first.normal - second.normal) +
            plane_strictness * min(off_plane / (tolerance + tiny), 4.0)) /
           (1.0 + most_leniency * min(noise, 1.0));
}

void weigh(Pixel pixel) {
    for (uint link = 0; link < denoise_links; ++link) {
        const int2 offset = link_offset(link);
        const Pixel other = pixel.moved(offset * int(block.spacing));
        float weight = 0.0;
        if (pixel.is_solid && other.is_solid) {
            const float reach = dot(float2(offset), float2(offset)) / (2.0 * stencil_sigma * stencil_sigma);
            weight = exp(-reach - max(patch_distance(pixel, other) - 1.0, 0.0) - surface_distance(pixel, other));
        }
        *pixel.weight(link) = weight;
    }
}

/// One of a pixel's 24 neighbours, and the weight that the two share.
struct Partner {
    Pixel pixel;
    float weight;

    __init(Pixel own, uint rank) {
        const bool is_after = rank < denoise_links;
        const uint link = rank % denoise_links;
        pixel = own.moved(link_offset(link) * (is_after ? 1 : -1) * int(block.spacing));
        weight = is_after ? *own.weight(link) : pixel.is_inside ? *pixel.weight(link) : 0.0;
    }
}

void total(Pixel pixel) {
    float sum = own_weight;
    for (uint rank = 0; rank < 2 * denoise_links; ++rank) {
        sum += Partner(pixel, rank).weight;
    }
    *pixel.weight(denoise_links) = sum;
}

/// Both ends of a link divide by the larger of their totals, and move radiance by the lesser of their
/// albedos. So they agree on the flow, and neither gives more than it has.
void exchange(Pixel pixel) {
    const float own_total = *pixel.weight(denoise_links);
    const float3 albedo = max(pixel.albedo, least_albedo);
    float3 kept = 1.0;
    float3 light = 0.0;
    float3 variance_if_alike = 0.0;
    float3 variance_if_independent = 0.0;
    for (uint rank = 0; rank < 2 * denoise_links; ++rank) {
        const Partner partner = Partner(pixel, rank);
        const Pixel other = partner.pixel;
        const float3 share = partner.weight / max(own_total, *other.weight(denoise_links)) * min(albedo, other.albedo) / albedo;
        kept -= share;
        light += share * other.light;
        variance_if_alike += share * other.variance;
        variance_if_independent += share * share * other.variance;
    }
    variance_if_alike += kept * pixel.variance;
    variance_if_independent += kept * kept * pixel.variance;
    // After the first level, neighbours have drawn on some of the same samples.
    pixel.pass_on(light + kept * pixel.light,
                  block.spacing == 1 ? variance_if_independent : sqrt(variance_if_independent) * sqrt(variance_if_alike));
}

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const uint index = thread_index(id);
    if (is_phantom(index, film.light_layers) || index >= area()) {
        return;
    }
    const Pixel pixel = Pixel(int2(index % block.size.x, index / block.size.x));
    switch (denoise_step) {
    case denoise_describe_shadows:
        return describe_shadows(pixel);
    case denoise_describe:
        return describe(pixel);
    case denoise_shave:
        return shave(pixel);
    case denoise_share_variance:
        return share_variance(pixel);
    case denoise_weigh:
        return weigh(pixel);
    case denoise_total:
        return total(pixel);
    case denoise_exchange:
        return exchange(pixel);
    default:
        block.next_light[index] = pixel.is_solid ? pixel.light * pixel.albedo : pixel.light;
    }
}
