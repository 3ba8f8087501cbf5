// Compares each patch's probes with the paths of the last frame that they repeat. Both had the same
// random numbers, so noise cancels and any difference is real (after Schied, Peters and Dachsbacher
// 2018).

import core.channels;
import render.realtime.pixels;
import render.realtime.records;

ConstantBuffer<ChangePass> change;

float share_changed(float3 before, float3 after) {
    return max_channel(abs(after - before)) / max(max_channel(max(before, after)), 1e-30);
}

struct Count {
    Tally tally;
    float3 gained;

    [mutating]
    void add(Sample before, Sample after) {
        float share = share_changed(before.lighting.sun * change.last_sun_color, after.lighting.sun * change.sun_color);
        if (before.lighting.finish != after.lighting.finish || any(before.albedo != after.albedo)) {
            share = 1.0;
        } else if (!is_noisy(after.lighting.finish)) {
            share = share_changed(before.lighting.ambient, after.lighting.ambient);
        } else {
            const float most = min(max_channel(max(before.lighting.ambient, after.lighting.ambient)), 1e16);
            gained += after.lighting.ambient - before.lighting.ambient;
            tally.ambient += most;
            tally.ambient_squares += most * most;
        }
        tally.sharp_change += share * share / (probes_in_a_patch * probes_in_a_patch);
    }
}

[shader("compute")]
[numthreads(32, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const uint patch = thread_index(id);
    if (is_phantom(patch, view.size.x) || patch >= change.patch_count.x * change.patch_count.y) {
        return;
    }
    const uint2 corner = probes_in_a_patch * uint2(patch % change.patch_count.x, patch / change.patch_count.x);
    Count count = {};
    for (uint probe = 0; probe < probes_in_a_patch * probes_in_a_patch; ++probe) {
        const uint2 place = min(corner + uint2(probe % probes_in_a_patch, probe / probes_in_a_patch), change.probe_count - 1);
        const uint index = place.y * change.probe_count.x + place.x;
        const uint pixel = index_of(lattice_pixel(int2(place), probe_spacing));
        count.add(Sample.load(reuses_light() ? change.witnesses + index : change.samples + pixel), Sample.load(change.probes + index));
        if (has_specular_signal && change.compares_specular != 0) {
            count.add(Sample.load(change.specular_samples + pixel), Sample.load(change.specular_probes + index));
        }
    }
    count.tally.ambient_change = max_channel(abs(count.gained));
    storeAligned<16>(change.tallies + patch, bit_cast<float4>(count.tally));
}
