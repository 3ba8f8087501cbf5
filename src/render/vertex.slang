import render.view;
import surface.material;
import surface.voxel_tree;
import trace.ray;

enum VertexKind {
    miss,
    ground,
    voxel,
    /// The ray starts inside a voxel.
    buried,
}

/// Where a ray ends, with all that shading needs.
struct Vertex {
    VertexKind kind;
    float distance;
    /// In the empty cell before the surface. Rays that leave start here, and need no offset.
    GridPoint point;
    float3 normal;
    uint material_index;
    Material material;
}

Vertex find_vertex(Ray ray, Hit hit) {
    Vertex vertex = {};
    if (hit.face == face_buried) {
        vertex.kind = VertexKind.buried;
        return vertex;
    }
    vertex.distance = hit.found ? distance_to_face(ray, hit.cell, hit.face) : 1e38;
    // A voxel that stands on the ground is never behind it, whatever the rounding.
    const bool may_be_lower = !hit.found || hit.cell.y < view.ground_cell + int(view.ground_offset > 0.0);
    if (meets_ground(ray.direction) && may_be_lower && distance_to_ground(ray) < vertex.distance) {
        vertex.kind = VertexKind.ground;
        vertex.distance = distance_to_ground(ray);
        vertex.point = point_on_ground(ray, vertex.distance);
        vertex.normal = float3(0.0, 1.0, 0.0);
        vertex.material.base_color = view.ground_albedo;
    } else if (hit.found) {
        vertex.kind = VertexKind.voxel;
        const int3 normal = face_normal(hit.face);
        vertex.normal = float3(normal);
        vertex.point.cell = hit.cell + normal;
        const float3 offset = mad(ray.direction, vertex.distance, ray.origin.offset) +
                              float3(ray.origin.cell - vertex.point.cell);
        vertex.point.offset =
            select(normal != 0, float3(hit.face % 2 == 0 ? 1.0 : 0.0), saturate(offset));
        vertex.material_index = filled_material(uint3(hit.cell));
        vertex.material = load_material(vertex.material_index);
    }
    return vertex;
}
