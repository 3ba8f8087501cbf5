// Estimates each tile's share of the picture's relMSE.

import core.channels;
import gpu.launch;
import render.still.film;

#include "render/still/tile_errors.h"

ConstantBuffer<TileMeasurement> measurement;

/// Two estimates of the variance of a pixel's mean.
struct PixelError {
    float3 mean;
    /// From the samples' spread. It is steady, but blind to what stratification gains.
    float3 by_spread;
    /// From the difference between the earlier samples and the later. It is noisy, but not blind.
    float3 by_halves;
    /// The darker of those two means, which a firefly has not raised.
    float3 dimmer_half;

    __init(uint2 pixel, uint count) {
        const uint earlier_count = 1u << firstbithigh(count - 1);
        const float odds = float(earlier_count) / float(count - earlier_count);
        const float3 earlier = tamed(*film_layer(pixel, film.sampled_layers + error_earlier));
        mean = tamed(*film_layer(pixel, 0));
        by_spread = variance_of_mean(pixel, count);
        by_halves = (mean - earlier) * (mean - earlier) * odds;
        dimmer_half = max(0.0, min(earlier, mean + (mean - earlier) * odds));
    }
}

[shader("compute")]
[numthreads(32, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const uint tile = thread_index(id);
    if (is_phantom(tile, film.light_layers) || tile >= measurement.tile_count) {
        return;
    }
    const uint2 corner = measurement.tiles[tile];
    const uint2 size = min(film.corner + film.size - corner, tile_side);
    float3 sums = 0.0;
    for (uint place = 0; place < size.x * size.y; ++place) {
        const uint2 pixel = corner + uint2(place % size.x, place / size.x);
        const PixelError error = PixelError(pixel, measurement.samples);
        // Against its own mean, a firefly would hide most of its error.
        const float3 scale = max(error.dimmer_half * error.dimmer_half + measurement.dark * measurement.dark, 1e-36);
        // A caught shadow has no light, and all of its noise is in alpha.
        const float alpha = film.sampled_layers > film.light_layers ? film_extra(pixel, extra_cover).x : 1.0;
        const float of_alpha = variance_of_alpha(alpha, measurement.samples);
        sums += float3(mean_channel(error.mean), of_alpha + mean_channel(min(error.by_spread / scale, 1e12)),
                       of_alpha + mean_channel(min(error.by_halves / scale, 1e12)));
    }
    TileError* found = measurement.errors + tile;
    found.radiance = sums.x;
    found.by_spread = sums.y;
    found.by_halves = sums.z;
}
