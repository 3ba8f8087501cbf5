// Which pixel a thread works on.

__exported import gpu.launch;
__exported import render.guide;
__exported import render.path_counters;
__exported import render.view;

#include "render/realtime/passes.h"

/// Reflections are reconstructed apart from the rest.
[SpecializationConstant]
const bool has_specular_signal = false;
[SpecializationConstant]
const bool reuses_direct = false;
[SpecializationConstant]
const bool reuses_indirect = false;

bool reuses_light() {
    return reuses_direct || reuses_indirect;
}

static const uint tile_size = tile_width * tile_height;

uint2 count_tiles(uint2 size) {
    return (size + uint2(tile_width, tile_height) - 1) / uint2(tile_width, tile_height);
}

/// Each 32 threads cover 8 by 4 places of a tile. Returns whether the place lies within `size`.
bool find_place(uint thread, uint2 size, out int2 place) {
    const uint tile = thread / tile_size;
    const uint columns = count_tiles(size).x;
    const uint row = tile / columns;
    const uint2 within = uint2((thread & 7) | (thread >> 2 & 8), (thread >> 3 & 3) | (thread >> 4 & 4));
    place = int2(uint2(tile - row * columns, row) * uint2(tile_width, tile_height) + within);
    return all(uint2(place) < size);
}

bool is_in_picture(int2 pixel) {
    return all(uint2(pixel) < view.size);
}

int2 nearest_in_picture(int2 pixel) {
    return clamp(pixel, 0, int2(view.size) - 1);
}

/// From the middle of 3 by 3 pixels to each of them, row by row.
int2 tap_offset(uint tap) {
    return int2(tap % 3, tap / 3) - 1;
}

uint index_of(int2 pixel) {
    return pixel.y * view.size.x + pixel.x;
}

/// The pixel at a place of a lattice.
int2 lattice_pixel(int2 place, uint spacing) {
    return nearest_in_picture(place * int(spacing) + int(spacing / 2));
}

/// The patch that holds the pixel nearest to `position`.
uint patch_at(float2 position, uint patches_in_a_row) {
    const uint2 patch = uint2(nearest_in_picture(int2(round(position)))) / (probe_spacing * probes_in_a_patch);
    return patch.y * patches_in_a_row + patch.x;
}
