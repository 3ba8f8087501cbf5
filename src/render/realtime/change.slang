// Turns the tallies around each patch into the shares by which its light has changed.

import render.realtime.pixels;

ConstantBuffer<ChangePass> change;

static const int near_radius = 1;
/// Where few paths find light, the probes nearby may all miss a change, so these patches have a say.
static const int far_radius = 6;

/// The mean of the tallies within `radius`.
Tally gather(int2 centre, int radius, out float patches) {
    const int2 first = max(centre - radius, 0);
    const int2 last = min(centre + radius, int2(change.patch_count) - 1);
    float4 sum = 0.0;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            sum += loadAligned<16>(change.tallies + (y * change.patch_count.x + x));
        }
    }
    patches = float((last.x - first.x + 1) * (last.y - first.y + 1));
    return bit_cast<Tally>(sum / patches);
}

float ambient_share(Tally tally) {
    return tally.ambient_change / max(tally.ambient, 1e-30);
}

[shader("compute")]
[numthreads(32, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const uint patch = thread_index(id);
    if (patch >= change.patch_count.x * change.patch_count.y) {
        return;
    }
    const int2 centre = int2(patch % change.patch_count.x, patch / change.patch_count.x);
    float patches;
    const Tally far = gather(centre, far_radius, patches);
    const Tally near = gather(centre, near_radius, patches);
    // As many equal probes would tell as much.
    const float witnesses = patches * near.ambient * near.ambient / max(near.ambient_squares, 1e-37);
    const float doubt = 1.0 / (1.0 + witnesses * witnesses / 16.0);
    const float2 shares = float2(sqrt(near.sharp_change), max(ambient_share(near), doubt * ambient_share(far)));
    change.changes[patch] = shares;
}
