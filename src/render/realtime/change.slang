// Measures how much an edit, a move or the sun has changed the light. Probes repeat some of the last
// frame's paths in the new world with the same random numbers, so noise cancels and any difference
// is real (after Schied, Peters and Dachsbacher 2018).

import core.channels;
import render.realtime.pixels;
import render.realtime.records;

ConstantBuffer<ChangePass> change;

float share_changed(float before, float after) {
    return abs(after - before) / max(max(before, after), 1e-30);
}

struct Tally {
    /// Of the shares by which noiseless light has changed. A thin shadow moves few probes, but far.
    float sharp_squares;
    float sharp_count;
    float3 ambient_before;
    float3 ambient_after;

    [mutating]
    void add(Sample before, Sample after) {
        const Lighting was = before.lighting;
        const Lighting now = after.lighting;
        float share = share_changed(was.sun, now.sun);
        if (was.finish != now.finish || any(before.albedo != after.albedo)) {
            share = 1.0;
        } else if (now.finish == finish_none) {
            share = share_changed(mean_channel(was.ambient), mean_channel(now.ambient));
        } else {
            ambient_before += was.ambient;
            ambient_after += now.ambient;
        }
        sharp_squares += share * share;
        sharp_count += 1.0;
    }

    float2 shares() {
        const float3 most = max(ambient_before, ambient_after);
        return float2(sqrt(sharp_squares / sharp_count), max_channel(abs(ambient_after - ambient_before)) / max(max_channel(most), 1e-30));
    }
}

[shader("compute")]
[numthreads(32, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const uint patch = thread_index(id);
    if (is_phantom(patch, view.size.x) || patch >= change.patch_count.x * change.patch_count.y) {
        return;
    }
    if (patch == 0) {
        close_counters(change.counters);
    }
    // The patches around count too, since only a few paths notice a small change.
    const int side = probes_in_a_patch;
    const int2 corner = side * int2(patch % change.patch_count.x, patch / change.patch_count.x);
    const int2 first = max(corner - side, 0);
    const int2 end = min(corner + 2 * side, int2(change.probe_count));
    Tally tally = {};
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            tally.add(Sample.load(change.samples + index_of(lattice_pixel(int2(x, y), probe_spacing))),
                      Sample.load(change.probes + (y * change.probe_count.x + x)));
        }
    }
    change.changes[patch] = tally.shares();
}
