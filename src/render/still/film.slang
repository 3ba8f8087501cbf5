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

/// An upper bound on the variance of alpha's mean, since each sample lies between 0 and 1.
float variance_of_alpha(float alpha, uint count) {
    return max(0.0, alpha * (1.0 - alpha)) / float(max(count, 1));
}

/// As if the pixel's `count` samples, at least 2, were independent.
float3 variance_of_mean(uint2 pixel, uint count) {
    return *film_layer(pixel, film.sampled_layers + error_variance) / float(count - 1);
}
