#include "render/still/film.h"

ConstantBuffer<FilmPane> film;

float3* film_layer(uint2 pixel, uint layer) {
    return film.layers + ((layer * film.size.y + pixel.y - film.corner.y) * film.size.x + pixel.x - film.corner.x);
}

float3 film_extra(uint2 pixel, uint extra) {
    return *film_layer(pixel, film.light_layers + extra);
}

/// Small enough that sums of squares stay finite.
float3 tamed(float3 radiance) {
    return clamp(radiance, -1e15, 1e15);
}

/// As if the pixel's `count` samples, at least 2, were independent.
float3 variance_of_mean(uint2 pixel, uint count) {
    return *film_layer(pixel, film.sampled_layers + error_variance) / float(count - 1);
}
