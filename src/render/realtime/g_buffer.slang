// The surface that each pixel shows in one signal, in 18 bytes: an image of depths and normals, one of surface
// ids, and one of 16-bit materials.

import core.channels;
import render.guide;
import render.view;
import surface.surfaces;
import surface.triangle;

/// The id of a miss and of the ground. A buried eye has its voxel's, with `face_none`.
static const uint2 no_surface = uint2(~0u);

struct Geometry {
    /// One over the depth; zero at a miss. Floats then lose nothing with distance.
    float reverse_z;
    /// Octahedral, in world space.
    uint normal;

    property float depth { get { return 1.0 / reverse_z; } }

    static Geometry of(Guide guide) { return { guide.kind == guide_miss ? 0.0 : 1.0 / max(guide.depth, 1e-20), pack_octahedral(guide.normal) }; }
}

uint2 stored_id(Guide guide) {
    const bool has_id = guide.kind != guide_miss && guide.kind != guide_ground;
    return has_id ? guide.surface | uint2(guide.kind == guide_buried ? face_none : 0, 0) : no_surface;
}

/// All ones where there is none.
uint instance_of(uint2 id, uint instance_shift) {
    return all(id == no_surface) ? ~0u : id.y >> (instance_shift - 32);
}

struct GBuffer {
    uint2* base;

    Geometry geometry(uint pixel) {
        const uint2 words = loadAligned<8>(base + pixel);
        return { asfloat(words.x), words.y };
    }

    uint2 surface(uint pixel) { return loadAligned<8>(surface_at(pixel)); }

    uint instance(uint pixel, uint instance_shift) { return instance_of(surface(pixel), instance_shift); }

    void store(uint pixel, Guide guide) {
        storeAligned<8>(base + pixel, bit_cast<uint2>(Geometry.of(guide)));
        storeAligned<8>(surface_at(pixel), stored_id(guide));
        *material_at(pixel) = uint16_t(guide.material);
    }

    /// All but the albedo.
    Guide load(uint pixel) {
        const Geometry seen = geometry(pixel);
        const uint2 id = surface(pixel);
        const uint face = id.x & face_none;
        Guide guide = { guide_miss, uint2(0), *material_at(pixel), 0.0, float3(0.0), float3(0.0) };
        if (any(id != no_surface)) {
            guide.kind = face == face_none ? guide_buried : face == face_triangle ? guide_triangle : guide_voxel;
            guide.surface = face == face_none ? id ^ uint2(face_none, 0) : id;
        } else if (seen.reverse_z > 0.0) {
            guide.kind = guide_ground;
        }
        if (guide.kind != guide_miss && guide.kind != guide_buried) {
            guide.depth = seen.depth;
            guide.normal = unpack_octahedral(seen.normal);
        }
        return guide;
    }

    uint2* surface_at(uint pixel) { return base + (view.size.x * view.size.y + pixel); }

    uint16_t* material_at(uint pixel) { return (uint16_t*)surface_at(view.size.x * view.size.y) + pixel; }
}

/// The cosine between two normals. Those of one upright grid are equal or at right angles.
float facing(float3 normal, uint packed_normal, uint other) {
    return is_lone_grid ? float(packed_normal == other) : dot(normal, unpack_octahedral(other));
}

/// A pixel's side, in metres, at a depth.
float footprint_at(float depth, float pixel_size) {
    return pixel_size * (is_orthographic() ? 1.0 : depth);
}

/// A surface's tangent plane, against which the points of nearby pixels are measured.
struct Plane {
    float depth;
    /// The normal's product with the surface's own ray, scaled to a depth of one.
    float along;
    /// The growth of that with each pixel.
    float2 slope;

    /// `normal` is in view space, and `position` in pixels from the top left.
    __init(float3 normal, float2 position, float own_depth, float pixel_size) {
        depth = own_depth;
        slope = normal.xy * pixel_size;
        along = normal.z + (is_orthographic() ? 0.0 : dot(slope, position - 0.5 * float2(view.size)));
    }

    /// In metres towards the normal, of the point `offset` pixels away.
    float height_of(float2 offset, float other_depth) {
        return (other_depth - depth) * along + footprint_at(other_depth, dot(slope, offset));
    }
}
