// Adds a batch's paths to their pixels, one by one and in order, so that the result does not depend
// on how the samples were batched.

import gpu.launch;
import render.path_batch;
import render.view;

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const uint place = thread_index(id) / layer_count();
    const uint layer = thread_index(id) % layer_count();
    if (place >= batch.pixel_count) {
        return;
    }
    if (place == 0 && layer == 0) {
        close_counters(batch.counters);
    }
    const uint2 pixel = batch_pixel(place);
    float3* stored = batch.means + ((layer * view.size.y + pixel.y) * view.size.x + pixel.x);
    // A mean, since a sum of a million floats would drift.
    float3 mean = *stored;
    for (uint sample = 0; sample < 1u << batch.sample_shift; ++sample) {
        const uint path = (place << batch.sample_shift) + sample;
        const float3 radiance = batch.samples[path * layer_count() + layer];
        mean += (radiance - mean) / float(batch.first_sample + sample + 1);
    }
    *stored = mean;
}
