import core.channels;
import core.hash;
import surface.surfaces;
import surface.textures;

#include "surface/octahedral.h"

float3 unpack_octahedral(uint packed) {
    const float2 square = float2(int2(int(packed << 16), int(packed)) >> 16) / 32767.0;
    const float z = 1.0 - abs(square.x) - abs(square.y);
    const float fold = max(-z, 0.0);
    return normalize(float3(square - select(square >= 0.0, float2(fold), float2(-fold)), z));
}

float4 unpack_color(uint2 packed) {
    return float4(uint4(packed.x, packed.x >> 16, packed.y, packed.y >> 16) & 0xFFFF) / 65535.0;
}

/// `vector` at unit length, or `otherwise` if it has none.
float3 normalize_or(float3 vector, float3 otherwise) {
    const float square = dot(vector, vector);
    return square > 1e-36 && square < 1e38 ? vector * rsqrt(square) : otherwise;
}

/// The square root of twice a flat triangle's area.
float size_of(float2 a, float2 b, float2 c) {
    return sqrt(abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)));
}

/// Where a point of a triangle lies in render space.
struct TriangleGeometry {
    float3 position;
    /// Towards the front; not of unit length.
    float3 normal;
    /// Bounds the rounding errors, along each axis, of `position` and of a ray's test against it.
    float3 error;
    /// The square root of twice the area.
    float size;
}

/// A point on a mesh. What is not asked of it is never loaded.
struct TrianglePoint {
    Part part;
    uint3 corners;
    float3 weights;
    /// The width over which textures are averaged, as a share of the triangle's size.
    float blur;

    /// `coordinates` run along the edges from the first corner to the second and the third.
    __init(uint part_index, uint triangle, float2 coordinates) {
        part = load_record(surfaces.parts + part_index);
        corners = surfaces.triangles[part.first_triangle + triangle];
        weights = float3(1.0 - coordinates.x - coordinates.y, coordinates);
        blur = 0.0;
    }

    MeshVertex vertex(uint corner) {
        return load_record(surfaces.vertices + (part.first_vertex + corners[corner]));
    }

    VertexExtras extras(uint corner) {
        return load_record(surfaces.extras + (part.first_extras + corners[corner]));
    }

    MeshTransform transform() { return load_record(surfaces.transforms + part.instance); }

    bool has_extras() { return has_vertex_extras && (part.flags & part_has_extras) != 0; }

    vector<float, N> blend<let N : int>(vector<float, N> a, vector<float, N> b, vector<float, N> c) {
        return a + (weights.y * (b - a) + weights.z * (c - a));
    }

    TriangleGeometry geometry() {
        const float3 a = vertex(0).position;
        const float3 b = vertex(1).position;
        const float3 c = vertex(2).position;
        const float extent = max_channel(max(abs(b - a), abs(c - a)));
        const float shrink = 1.0 / max(extent, 1e-30);
        TriangleGeometry found = { blend(a, b, c), cross((b - a) * shrink, (c - a) * shrink), abs(a) + extent, 0.0 };
        found.size = extent * sqrt(length(found.normal));
        if (has_instancing && (part.flags & part_is_baked) == 0) {
            const MeshTransform placed = transform();
            found.position = placed.render_from_object.apply(found.position) + placed.translation;
            found.size = sqrt(length(cross(placed.render_from_object.apply(b - a), placed.render_from_object.apply(c - a))));
            found.normal = placed.render_from_normals.apply(found.normal);
            found.error = 2.0 * (placed.render_from_object.bound(found.error) + abs(placed.translation));
        }
        found.error *= exp2(-21.0);
        return found;
    }

    /// Of unit length; `otherwise` where the mesh gives none.
    float3 smooth_normal(float3 otherwise) {
        if ((vertex(0).flags & vertex(1).flags & vertex(2).flags & vertex_has_normal) == 0) {
            return otherwise;
        }
        const float3 normal = blend(unpack_octahedral(vertex(0).normal), unpack_octahedral(vertex(1).normal),
                                    unpack_octahedral(vertex(2).normal));
        return normalize_or(transform().render_from_normals.apply(normal), otherwise);
    }

    /// Tilts the front's `normal` by a normal map's texel.
    float3 mapped_normal(float3 normal, float3 texel, float scale) {
        if ((vertex(0).flags & vertex(1).flags & vertex(2).flags & vertex_has_tangent) == 0) {
            return normal;
        }
        const MeshTransform placed = transform();
        const float3 along = placed.render_from_object.apply(
            blend(unpack_octahedral(vertex(0).tangent), unpack_octahedral(vertex(1).tangent),
                  unpack_octahedral(vertex(2).tangent)));
        const float3 tangent = normalize_or(along - normal * dot(normal, along), float3(0.0));
        const float handedness = (vertex(0).flags & vertex_flips_bitangent) != 0 ? -placed.handedness : placed.handedness;
        const float3 tilt = 2.0 * texel - 1.0;
        const float3 sideways = tilt.x * tangent + tilt.y * handedness * cross(normal, tangent);
        return normalize_or(scale * sideways + max(tilt.z, 0.0) * normal, normal);
    }

    TextureCoordinates texture_coordinates() {
        TextureCoordinates coordinates = {};
        coordinates.first = blend(vertex(0).uv, vertex(1).uv, vertex(2).uv);
        coordinates.footprints.x = blur * size_of(vertex(0).uv, vertex(1).uv, vertex(2).uv);
        if (has_extras()) {
            coordinates.second = blend(extras(0).second_uv, extras(1).second_uv, extras(2).second_uv);
            coordinates.footprints.y = blur * size_of(extras(0).second_uv, extras(1).second_uv, extras(2).second_uv);
        }
        return coordinates;
    }

    /// The vertex colour times the base colour's texture.
    float4 color_factor(Material material) {
        float4 color = slot_factor(material, slot_base_color, texture_coordinates());
        if (has_extras()) {
            color *= blend(unpack_color(extras(0).color), unpack_color(extras(1).color), unpack_color(extras(2).color));
        }
        return color;
    }

    /// The chance that a ray stops here.
    float coverage() {
        if (!has_alpha || (part.flags & part_has_alpha) == 0) {
            return 1.0;
        }
        const Material material = load_material(part.material);
        const float alpha = material.alpha * color_factor(material).a;
        return (material.flags & material_blends) != 0 ? alpha : float(alpha >= material.alpha_cutoff);
    }
}

/// The alpha test of every tracer and every kind of ray. The answer depends only on the arguments,
/// so it does not matter how often or in what order a triangle is met. Seed 0 is not random: it
/// stops at a coverage of a half.
bool passes_alpha_test(uint part, uint triangle, float2 coordinates, uint seed) {
    const float needed = seed == 0 ? 0.5 : unit_float(pcg_hash(pcg_hash(seed + part) + triangle));
    return TrianglePoint(part, triangle, coordinates).coverage() >= needed;
}
