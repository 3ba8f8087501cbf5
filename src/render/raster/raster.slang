// What the rasteriser's two passes share.

__exported import render.view;
__exported import trace.ray;

#include "render/raster/raster.h"

ConstantBuffer<Raster> raster;

Batch load_batch(uint index) {
    return load_record(raster.batches + index);
}

bool holds_quads(uint batch) {
    return has_voxels && (!has_meshes || batch < raster.quad_batch_count);
}

/// The eye among a grid's cells.
GridPoint eye_in(Grid grid) {
    return is_lone_grid ? GridPoint(view.eye_cell, view.eye_offset) : grid.point_at(view.eye);
}

/// The way from the eye to a cell's low corner, in render space.
float3 from_eye(Grid grid, int3 cell) {
    const GridPoint eye = eye_in(grid);
    return grid.to_render(float3(cell - eye.cell) - eye.offset);
}
