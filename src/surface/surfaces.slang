// The scene's tables, and the constants that switch off the code for what it lacks.

__exported import gpu.memory_access;

#include "surface/surface_id.h"

ConstantBuffer<Surfaces> surfaces;

[SpecializationConstant]
const bool has_voxels = true;
[SpecializationConstant]
const bool has_meshes = true;
/// The scene is one upright grid of cubes. Rays then live in its cells alone.
[SpecializationConstant]
const bool is_lone_grid = false;
/// Some mesh is placed more than once.
[SpecializationConstant]
const bool has_instancing = true;
[SpecializationConstant]
const bool has_vertex_extras = true;
[SpecializationConstant]
const bool has_alpha = true;
[SpecializationConstant]
const bool has_emitters = true;
[SpecializationConstant]
const bool has_solid_meshes = true;
/// Rays may enter some voxels.
[SpecializationConstant]
const bool has_clear_voxels = true;

static const uint air = 0;

extension LinearMap {
    float3 apply(float3 vector) { return x * vector.x + y * vector.y + z * vector.z; }
    float3 apply_transposed(float3 vector) {
        return float3(dot(x, vector), dot(y, vector), dot(z, vector));
    }
    /// The most that each component of the result could be, were nothing to cancel.
    float3 bound(float3 size) { return abs(x) * size.x + abs(y) * size.y + abs(z) * size.z; }
}

/// Field by field, because Debian 12's Mesa cannot copy a struct out of a buffer.
Grid lone_grid() {
    Grid grid = {};
    grid.size = surfaces.lone_grid.size;
    grid.directory_row = surfaces.lone_grid.directory_row;
    grid.directory_slice = surfaces.lone_grid.directory_slice;
    grid.material_base = surfaces.lone_grid.material_base;
    grid.anchor_distance = surfaces.lone_grid.anchor_distance;
    grid.anchor_cell = surfaces.lone_grid.anchor_cell;
    grid.anchor_position = surfaces.lone_grid.anchor_position;
    // Its transforms are these scales alone.
    grid.render_from_cells.x.x = surfaces.lone_grid.render_from_cells.x.x;
    grid.cells_from_render.x.x = surfaces.lone_grid.cells_from_render.x.x;
    return grid;
}

Material load_material(uint index) {
    return load_record(surfaces.materials + index);
}

/// Whether rays may be inside a voxel of this material.
bool is_clear(uint material) {
    return material == air || (has_clear_voxels && load_material(material).transmission > 0.0);
}

uint64_t emitter_id(uint grid, int3 cell, uint face) {
    return voxel_surface_id(surfaces.cell_bits, surfaces.instance_shift, grid, uint3(cell), face);
}

uint64_t emitter_id(uint part, uint triangle) {
    return triangle_surface_id(part_shift, part, triangle);
}
