__exported import render.layers;
__exported import render.path_counters;
import render.view;

#include "render/reference.h"

ConstantBuffer<PathBatch> batch;

uint path_count() {
    return batch.pixel_count << batch.sample_shift;
}

/// The pixel at `place` in this batch's run.
uint2 batch_pixel(uint place) {
    const uint strip_size = strip_height * view.size.x;
    const uint whole_strips = view.size.y / strip_height;
    const uint strip = (batch.first_pixel + place) / strip_size;
    const uint within = (batch.first_pixel + place) - strip * strip_size;
    if (strip == whole_strips) {
        const uint rows = view.size.y % strip_height;
        return uint2(within / rows, strip * strip_height + within % rows);
    }
    const uint top = strip * batch.strip_step % whole_strips * strip_height;
    return uint2(within / strip_height, top + within % strip_height);
}
