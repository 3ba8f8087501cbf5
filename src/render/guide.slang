// What a camera ray has met, as the AOVs and the G-buffer tell it.

import render.vertex;
import render.view;
import surface.voxel_tree;
import trace.ray;

#include "render/guides.h"

uint64_t surface_id(Hit hit, Vertex vertex) {
    if (hit.is_triangle) {
        const Part part = load_record(surfaces.parts + hit.owner);
        return triangle_surface_id(surfaces.instance_shift, surfaces.grid_count + part.instance, part.triangle_number + hit.triangle);
    }
    // Air has no faces, so a ray that leaves for it names the voxel that it leaves.
    if (has_clear_voxels && vertex.is_exit) {
        return emitter_id(hit.owner, hit.cell + face_normal(hit.face), hit.face ^ 1);
    }
    return emitter_id(hit.owner, hit.cell, hit.face);
}

Guide buried_guide(uint grid, int3 cell) {
    return { guide_buried, bit_cast<uint2>(emitter_id(grid, cell, 0)), load_grid(grid).material_at(cell), 0.0, float3(0.0), float3(0.0) };
}

Guide describe(Ray ray, Hit hit, Vertex vertex) {
    if (vertex.kind == VertexKind.buried) {
        return buried_guide(hit.owner, hit.cell);
    }
    Guide guide = { uint(vertex.kind), uint2(0), vertex.material_index, vertex.distance * dot(ray.direction, view.forward),
                    vertex.shading_normal, vertex.material.base_color };
    if (vertex.kind == VertexKind.voxel || vertex.kind == VertexKind.triangle) {
        guide.surface = bit_cast<uint2>(surface_id(hit, vertex));
    }
    return guide;
}
