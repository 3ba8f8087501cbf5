import render.vertex;
import render.view;
import surface.voxel_tree;
import trace.ray;

#include "render/guides.h"

ConstantBuffer<GuideBatch> guide_batch;

uint64_t voxel_surface_id(Hit hit) {
    const uint3 bits = guide_batch.cell_bits;
    const uint64_t cell = (uint64_t(hit.cell.z) << bits.y | hit.cell.y) << bits.x | hit.cell.x;
    return cell << surface_face_bits | hit.face;
}

void run<Tracer : ITracer>(uint thread) {
    if (thread >= guide_batch.pixel_count) {
        return;
    }
    const uint pixel = guide_batch.first_pixel + thread;
    const Ray ray = camera_ray(uint2(pixel % view.size.x, pixel / view.size.x), 0.5);
    const Hit hit = trace<Tracer>(ray, false, false);
    const Vertex vertex = find_vertex(ray, hit);

    Guide guide = { uint2(surface_miss, 0), 0, 0.0, vertex.normal, vertex.material.base_color };
    if (vertex.kind != VertexKind.miss) {
        guide.depth = vertex.distance * dot(ray.direction, view.forward) * view.metres_per_cell;
    }
    if (vertex.kind == VertexKind.ground) {
        guide.surface.x = surface_ground;
    } else if (vertex.kind != VertexKind.miss) {
        guide.surface = bit_cast<uint2>(voxel_surface_id(hit));
        guide.material = filled_material(uint3(hit.cell));
    }
    guide_batch.guides[thread] = guide;
}

#include "trace/kernel.slang"
