// Draws a rectangle that covers each quad or triangle, and lets each pixel's own ray decide whether
// and where it hits. The hardware's snapping, clipping and interpolation thus decide nothing.

import core.channels;
import gpu.exact;
import render.raster.outline;
import render.raster.raster;
import surface.triangle;
import surface.voxel_tree;
import trace.packed_hit;
import trace.quad;
import trace.triangle_test;

/// What a fragment is told of its quad or triangle.
struct Primitive {
    /// The grid, or the part.
    nointerpolation uint owner;
    /// A packed quad, or a triangle within its part.
    nointerpolation uint item;
    /// A part's flags and those below.
    nointerpolation uint flags;
    nointerpolation int3 region_corner;
    /// A triangle's corners in render space.
    nointerpolation float3 a;
    nointerpolation float3 b;
    nointerpolation float3 c;
}

static const uint primitive_is_quad = 1u << 31;
static const uint primitive_is_mirrored = 1u << 30;

/// In metres. Nothing is clipped at this depth, but nearer hits tie, and so are left unsettled.
static const float least_depth = 1.0 / 32.0;

/// Reverse Z with no far plane: about `least_depth / depth`, as a subtraction of the floats' bits,
/// which loses nothing.
float reversed(float depth) {
    return asfloat(asuint(1.0) + asuint(least_depth) - asuint(clamp(depth, least_depth, endless)));
}

/// All four corners of a rectangle that is not drawn.
static const float4 nowhere = float4(0.0, 0.0, -1.0, 1.0);

/// The rectangle stands before all of the shape, so that hidden ones are rejected early.
float4 cover<let N : int>(float3 corners[N], uint corner) {
    const Outline<N> outline = Outline<N>(corners, 0.0);
    return outline.furthest < 0.0 ? nowhere : float4(outline.cover_corner(corner), reversed(outline.nearest), 1.0);
}

/// A point just behind the quad's plane counts too. If it is at the quad, its hit is then at distance
/// zero, and the tracer decides on which side it lies.
bool lies_before(Quad quad, GridPoint point) {
    const int3 normal = face_normal(quad.face);
    return dot(float3(normal), float3(point.cell - quad.first - max(normal, 0)) + point.offset) > -1.0 / 256.0;
}

float4 cover_quad(Batch batch, uint rank, uint corner, inout Primitive primitive) {
    primitive.item = raster.quads[batch.first + rank];
    primitive.flags = primitive_is_quad;
    primitive.region_corner = batch.corner;
    const Quad quad = Quad(primitive.item, batch.corner);
    const Grid grid = load_grid(batch.owner);
    const int3 normal = face_normal(quad.face);
    const bool is_back = is_orthographic() ? dot(float3(normal), grid.to_cells(view.forward)) > 0.0
                                           : !lies_before(quad, eye_in(grid));
    if (is_back) {
        return nowhere;
    }
    const float3 start = from_eye(grid, quad.first + max(normal, 0));
    const float3 size = float3(quad.last + 1 - quad.first);
    const float3 along = grid.to_render(select(is_axis((quad.face / 2 + 1) % 3), size, float3(0.0)));
    const float3 across = grid.to_render(select(is_axis((quad.face / 2 + 2) % 3), size, float3(0.0)));
    const float3 corners[4] = { start, start + along, start + along + across, start + across };
    return cover(corners, corner);
}

/// Triangles that share a corner must round it alike, wherever it comes among theirs.
float3 place_corner(MeshTransform placed, float3 corner) {
    const LinearMap map = placed.render_from_object;
    return exact_fma(map.z, corner.zzz, exact_fma(map.y, corner.yyy, exact_fma(map.x, corner.xxx, placed.translation)));
}

/// Those that rounding could turn round are left to the fragments.
bool is_clearly_back(Primitive triangle) {
    const float3 first_edge = triangle.b - triangle.a;
    const float3 second_edge = triangle.c - triangle.a;
    const float3 sight = is_orthographic() ? view.forward : triangle.a - view.eye;
    const float facing = dot(cross(first_edge, second_edge), sight);
    const float error = max_channel(abs(first_edge)) * max_channel(abs(second_edge)) * max_channel(abs(sight)) * exp2(-16.0);
    return ((triangle.flags & primitive_is_mirrored) != 0 ? -facing : facing) > error;
}

float4 cover_triangle(Batch batch, uint rank, uint corner, inout Primitive primitive) {
    primitive.item = batch.first + rank;
    const TrianglePoint point = TrianglePoint(batch.owner, primitive.item, 0.0);
    primitive.flags = point.part.flags;
    primitive.a = point.vertex(0).position;
    primitive.b = point.vertex(1).position;
    primitive.c = point.vertex(2).position;
    if (has_instancing && (primitive.flags & part_is_baked) == 0) {
        const MeshTransform placed = point.transform();
        primitive.flags |= placed.handedness < 0.0 ? primitive_is_mirrored : 0;
        primitive.a = place_corner(placed, primitive.a);
        primitive.b = place_corner(placed, primitive.b);
        primitive.c = place_corner(placed, primitive.c);
    }
    if ((primitive.flags & part_is_one_sided) != 0 && is_clearly_back(primitive)) {
        return nowhere;
    }
    const float3 corners[3] = { primitive.a - view.eye, primitive.b - view.eye, primitive.c - view.eye };
    return cover(corners, corner);
}

[shader("vertex")]
float4 on_vertex(uint vertex: SV_VulkanVertexID, uint batch_index: SV_VulkanInstanceID, out Primitive primitive) : SV_Position {
    const Batch batch = load_batch(batch_index);
    primitive = {};
    primitive.owner = batch.owner;
    if (holds_quads(batch_index)) {
        return cover_quad(batch, vertex / 4, vertex % 4, primitive);
    }
    return cover_triangle(batch, vertex / 4, vertex % 4, primitive);
}

/// A hit that is `margin` from its cell's edges ends a stretch of that length within one cell. So any
/// other boundary before it is nearer by more than depths are rounded, and wins. Hits that are closer to
/// an edge, on either side, are left unsettled.
Hit meet_quad(Ray ray, Primitive primitive, out float distance) {
    const Quad quad = Quad(primitive.item, primitive.region_corner);
    const GridRay local = GridRay.from(ray, primitive.owner, load_grid(primitive.owner));
    const int3 normal = face_normal(quad.face);
    distance = local.distance_to_face(quad.first, quad.face);
    if (!lies_before(quad, local.origin) || dot(float3(normal), local.direction) >= 0.0) {
        return Hit.none();
    }
    const float3 travel = local.direction * distance;
    const float margin = (max_channel(abs(travel)) + 1.0) * exp2(-19.0);
    const float3 place = select(normal != 0, float3(0.5), float3(local.origin.cell - quad.first) + (local.origin.offset + travel));
    if (distance >= endless || any(place < -margin) || any(place > float3(quad.last + 1 - quad.first) + margin)) {
        return Hit.none();
    }
    const bool is_near_edge = any(abs(place - round(place)) <= margin);
    return Hit.on_voxel(primitive.owner, quad.first + int3(place), is_near_edge ? face_unsettled : quad.face);
}

Hit meet_triangle(Ray ray, Primitive primitive, out float distance) {
    TriangleCrossing crossing;
    const bool crosses = TriangleTest(ray.origin.position, ray.direction).crosses(primitive.a, primitive.b, primitive.c, crossing);
    const bool is_back = crossing.is_front == ((primitive.flags & primitive_is_mirrored) != 0);
    distance = crossing.distance;
    if (!crosses || (is_back && (primitive.flags & part_is_one_sided) != 0) ||
        (has_alpha && (primitive.flags & part_has_alpha) != 0 &&
         !passes_alpha_test(primitive.owner, primitive.item, crossing.coordinates, ray.seed))) {
        return Hit.none();
    }
    Hit hit = Hit.on_triangle(primitive.owner, primitive.item, crossing.coordinates);
    // Only the tracer looks for what touches the back of a clear solid.
    if (has_solid_meshes && is_back && (primitive.flags & part_is_solid) != 0) {
        hit.face = face_unsettled;
    }
    return hit;
}

[shader("fragment")]
uint4 on_fragment(float4 position: SV_Position, Primitive primitive, out float z: SV_DepthLessEqual) : SV_Target {
    const uint2 pixel = uint2(position.xy);
    const Ray ray = camera_ray(pixel, raster.within_pixel, 0.0, camera_seed(pixel, raster.alpha_seed));
    float distance;
    Hit hit;
    if (has_voxels && (!has_meshes || (primitive.flags & primitive_is_quad) != 0)) {
        hit = meet_quad(ray, primitive, distance);
    } else {
        hit = meet_triangle(ray, primitive, distance);
    }
    if (!hit.found) {
        discard;
    }
    const float depth = distance * dot(ray.direction, view.forward);
    if (depth <= least_depth) {
        hit.face = face_unsettled;
    }
    z = reversed(depth);
    return pack_hit(hit);
}
