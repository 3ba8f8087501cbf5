import shade.bsdf;
import shade.phase;
import render.media;
import render.vertex;
import trace.ray;

struct Scattering {
    BsdfSample sample;
    /// It was meant for the other side of the geometry, and has been mirrored back.
    bool is_folded;
}

/// A point on a surface or in a medium, as a path sees it. On a surface the geometry has the last
/// word on which side a direction lies, so shading normals leak no light.
struct Scatterer {
    Side near;
    Side far;
    /// Zero in a medium.
    float3 normal;
    float eta;
    bool is_in_medium;
    Bsdf bsdf;
    HenyeyGreenstein phase;

    __init(Vertex vertex, float3 to_viewer) {
        near = vertex.near;
        far = vertex.far;
        normal = vertex.normal;
        eta = vertex.is_thin() ? 1.0 : vertex.eta;
        is_in_medium = false;
        bsdf = Bsdf(vertex.bsdf_inputs(to_viewer), to_viewer);
        phase = HenyeyGreenstein(0.0, to_viewer);
    }

    [mutating]
    void move_into_medium(Place place, float3 to_viewer) {
        near.place = place;
        normal = 0.0;
        is_in_medium = true;
        phase = HenyeyGreenstein(load_material(near.media.material).anisotropy, to_viewer);
    }

    bool takes_aimed_light() { return is_in_medium || !bsdf.is_only_delta(); }

    /// Zero if light from all sides counts.
    float3 lit_side() { return bsdf.transmits() ? 0.0 : normal; }

    bool is_beyond(float3 direction) { return dot(normal, direction) < 0.0; }

    BsdfValue evaluate(float3 direction) {
        if (has_media && is_in_medium) {
            return phase.evaluate(direction);
        }
        if (has_meshes && is_beyond(direction) != (dot(bsdf.normal, direction) < 0.0)) {
            return { float3(0.0), 0.0 };
        }
        return bsdf.evaluate(direction);
    }

    /// Folding keeps the energy that dropping the sample would lose as a dark rim.
    Scattering sample(float2 random, float lobe_random) {
        if (has_media && is_in_medium) {
            return { phase.sample(random), false };
        }
        BsdfSample drawn = bsdf.sample(random, lobe_random);
        const bool is_folded = has_meshes && is_beyond(drawn.direction) != drawn.transmitted;
        if (is_folded) {
            drawn.direction = reflect(drawn.direction, normal);
        }
        return { drawn, is_folded };
    }
}
