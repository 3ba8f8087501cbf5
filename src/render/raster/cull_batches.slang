// Writes each batch's draw, which is empty if its box is off the screen. Draws keep their order, so
// that ties in depth always fall the same way.

import core.channels;
import gpu.launch;
import render.raster.outline;
import render.raster.raster;
import surface.voxel_tree;

#include "render/raster/cull_batches.h"

ConstantBuffer<Culling> culling;

Outline<8> outline_of(Batch batch, bool of_quads) {
    LinearMap to_render;
    float3 origin;
    if (of_quads) {
        const Grid grid = load_grid(batch.owner);
        to_render = { grid.to_render(float3(1.0, 0.0, 0.0)), grid.to_render(float3(0.0, 1.0, 0.0)), grid.to_render(float3(0.0, 0.0, 1.0)) };
        origin = from_eye(grid, batch.corner);
    } else {
        const MeshTransform placed = load_record(surfaces.transforms + surfaces.parts[batch.owner].instance);
        to_render = placed.render_from_object;
        origin = placed.translation - view.eye;
    }
    float3 corners[8];
    [ForceUnroll]
    for (uint index = 0; index < 8; ++index) {
        corners[index] = origin + to_render.apply(select((index & uint3(1, 2, 4)) != 0, batch.high, batch.low));
    }
    return Outline<8>(corners, max_channel(abs(origin) + to_render.bound(max(-batch.low, batch.high))));
}

[shader("compute")]
[numthreads(128, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const uint index = thread_index(id);
    if (index < raster.batch_count) {
        const Batch batch = load_batch(index);
        const bool is_culled = outline_of(batch, holds_quads(index)).misses_screen();
        culling.commands[index] = { 6 * batch.count, is_culled ? 0 : 1, 0, 0, index };
    }
}
