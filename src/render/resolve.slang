// Adds a batch's paths to their pixels, one by one and in order, so that the result does not depend
// on how the samples were batched.

import gpu.launch;
import render.path_batch;

[SpecializationConstant]
const bool keeps_errors = false;

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const uint place = thread_index(id) / film.sampled_layers;
    const uint layer = thread_index(id) % film.sampled_layers;
    if (place >= batch.pixel_count) {
        return;
    }
    if (place == 0 && layer == 0) {
        close_counters(batch.counters);
    }
    const uint2 pixel = batch_pixel(place);
    if (!is_in_band(pixel)) {
        return;
    }
    const bool has_errors = keeps_errors && layer == layer_total;
    float3* stored_variance = film_layer(pixel, film.sampled_layers + error_variance);
    float3* earlier = film_layer(pixel, film.sampled_layers + error_earlier);
    // Means, since a sum of a million floats would drift.
    float3 mean = *film_layer(pixel, layer);
    float3 variance = has_errors ? *stored_variance : 0.0;
    for (uint sample = 0; sample < 1u << batch.sample_shift; ++sample) {
        const uint count = batch.earlier_samples + sample;
        if (samples_tiles && has_errors && countbits(count) == 1) {
            *earlier = mean;
        }
        const uint path = (place << batch.sample_shift) + sample;
        const float3 excess = batch.samples[path * film.sampled_layers + layer] - mean;
        mean += excess / float(count + 1);
        if (keeps_errors) {
            // Welford's update.
            variance += (tamed(excess) * tamed(excess) * (float(count) / float(count + 1)) - variance) / float(count + 1);
        }
    }
    *film_layer(pixel, layer) = mean;
    if (has_errors) {
        *stored_variance = variance;
    }
}
