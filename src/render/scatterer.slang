import shade.bsdf;
import shade.phase;
import render.media;
import render.vertex;
import trace.ray;

/// The balance heuristic. A zero `pdf` belongs to a sample that no other technique can find.
float mis_weight(float pdf, float other_pdf) {
    return pdf > 0.0 ? pdf / (pdf + other_pdf) : 1.0;
}

/// The BSDF times the cosine.
struct Response {
    float3 whole;
    /// The part that MIS gives to the light's sample.
    float3 share;
}

/// A point on a surface or in a medium, as a path sees it. On a surface the geometry has the last
/// word on which side a direction lies, so shading normals leak no light: what a lobe would send to
/// the wrong side is mirrored back, which keeps the energy that would be missed as a dark rim.
struct Scatterer {
    Side near;
    Side far;
    /// Zero in a medium.
    float3 normal;
    bool is_in_medium;
    Bsdf bsdf;
    HenyeyGreenstein phase;

    __init(Vertex vertex, float3 to_viewer) {
        near = vertex.near;
        far = vertex.far;
        normal = vertex.normal;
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

    /// Whether the lobes mean `direction` for the other side of the geometry than it lies on.
    bool is_misplaced(float3 direction) {
        return has_meshes && !is_in_medium && is_beyond(direction) != (dot(bsdf.normal, direction) < 0.0);
    }

    /// The response to light from `direction`, which a light's own sampler gave with `light_pdf`.
    Response respond(float3 direction, float light_pdf) {
        Response response = {};
        // A path may come by that direction as it was drawn, or mirrored.
        const float3 mirrored = reflect(direction, normal);
        const uint last = is_misplaced(mirrored) ? 1 : 0;
        for (uint way = is_misplaced(direction) ? 1 : 0; way <= last; ++way) {
            BsdfValue lobes;
            if (has_media && is_in_medium) {
                lobes = phase.evaluate(direction);
            } else {
                lobes = bsdf.evaluate(way == 0 ? direction : mirrored);
            }
            response.whole += lobes.value;
            response.share += lobes.value * mis_weight(light_pdf, lobes.pdf);
        }
        return response;
    }

    BsdfSample sample(float2 random, float lobe_random) {
        if (has_media && is_in_medium) {
            return phase.sample(random);
        }
        return placed(bsdf.sample(random, lobe_random));
    }

    /// A lobe's sample, on the side of the geometry that the lobe meant.
    BsdfSample placed(BsdfSample drawn) {
        if (has_meshes && is_beyond(drawn.direction) != drawn.transmitted) {
            drawn.direction = reflect(drawn.direction, normal);
        }
        return drawn;
    }
}
