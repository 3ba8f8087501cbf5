__exported import render.layers;
__exported import render.path_counters;
__exported import render.still.film;

#include "render/reference.h"

ConstantBuffer<PathBatch> batch;

[SpecializationConstant]
const bool samples_tiles = false;

uint path_count() {
    return batch.pixel_count << batch.sample_shift;
}

/// The pixel at `place` in this batch's run.
uint2 batch_pixel(uint place) {
    const uint index = batch.first_pixel + place;
    if (samples_tiles) {
        return batch.tiles[index / (tile_side * tile_side)] + uint2(index / tile_side, index) % tile_side;
    }
    const uint strip_size = strip_height * batch.band_size.x;
    const uint whole_strips = batch.band_size.y / strip_height;
    const uint strip = index / strip_size;
    const uint within = index - strip * strip_size;
    if (strip == whole_strips) {
        const uint rows = batch.band_size.y % strip_height;
        return uint2(within / rows, batch.band_top + strip * strip_height + within % rows);
    }
    const uint top = batch.band_top + strip * batch.strip_step % whole_strips * strip_height;
    return uint2(within / strip_height, top + within % strip_height);
}

/// Tiles overhang the picture's edges.
bool is_in_band(uint2 pixel) {
    return !samples_tiles || all(pixel < batch.band_size + uint2(0, batch.band_top));
}
