// Averages the sample weights of one BSDF a thread.

import gpu.launch;
import gpu.shaders.bsdf_case;
import gpu.shaders.probe;
import shade.bsdf;

ConstantBuffer<Furnace> furnace;

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const uint index = thread_index(id);
    if (index >= furnace.count) {
        return;
    }
    const BsdfInputs inputs = inputs_of(furnace.cases + index);
    const float3 to_viewer = furnace.cases[index].to_viewer;
    const Bsdf bsdf = Bsdf(inputs, to_viewer);
    // In fixed point, because a long sum of floats would drift.
    const float unit = exp2(20.0);
    uint64_t3 all = 0;
    uint64_t3 through = 0;
    float3 plain_sum = 0.0;
    for (uint step = 0; step < furnace.samples; ++step) {
        // Even steps, and multiples of the golden ratio and of the root of two.
        const float2 spread =
            (float2((step * uint2(0x9E3779B9u, 0x6A09E667u)) >> 9) + 0.5) * exp2(-23.0);
        const float even = (float(step) + 0.5) / float(furnace.samples);
        const BsdfSample sample = bsdf.sample(spread, even);
        const uint64_t3 weight = uint64_t3(sample.weight * unit + 0.5);
        all += weight;
        through += sample.transmitted && sample.pdf == 0.0 ? weight : 0;
        plain_sum += sample.weight + sample.pdf;
    }
    FurnaceResult* result = furnace.results + index;
    result->albedo = float3(all) / (unit * float(furnace.samples));
    result->delta_transmitted = float3(through) / (unit * float(furnace.samples));
    result->plain_sum = plain_sum;
    result->straight_transmittance = straight_transmittance(inputs, dot(inputs.normal, to_viewer));
}
