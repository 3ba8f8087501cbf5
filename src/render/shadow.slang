// What reaches a point from a light that was aimed at, through whatever is clear.

import core.channels;
import core.hash;
import render.media;
import render.vertex;
import render.view;
import shade.bsdf;
import trace.ray;

/// Follows a run of smooth transmissions and says whether a shadow ray can reproduce it exactly. A
/// path and a shadow ray both ask it, so they agree on which light each may count.
///
/// Thin glass never bends a ray. Parallel voxel faces shift it, but leave its direction as it was
/// once it is back in the air, which is all that a distant light sees.
struct Passage {
    static const uint unbent = ~0u;
    static const uint cannot_bend = ~1u;

    /// The grid and axis of the faces that have bent it.
    uint pane;

    __init(Media start) { pane = has_clear_voxels && start.ior == 1.0 ? unbent : cannot_bend; }

    property bool is_bent { get { return has_clear_voxels && pane < cannot_bend; } }

    /// A shifted ray misses a light that is not distant.
    bool is_exact_for(bool is_distant) { return is_distant || !is_bent; }

    [mutating]
    bool admits(Vertex vertex, Hit hit) {
        if (!is_smooth(vertex.material.roughness) || vertex.material.transmission == 0.0) {
            return false;
        }
        if (vertex.kind != VertexKind.voxel) {
            return vertex.is_thin();
        }
        const uint faces = 3 * hit.owner + hit.face / 2;
        pane = pane == unbent ? faces : pane;
        return pane == faces;
    }
}

struct Shadow {
    float3 transmittance;
    /// Glass surfaces on the way.
    uint crossings;
    uint rays;
    /// To what blocks it, if something does and the rules ask.
    float distance;
}

struct ShadowRules {
    /// GlassShadows::straight.
    bool is_straight;
    /// Otherwise each crossing is a bounce, and so many are left.
    uint most_crossings;
    bool measures_distance;
}

/// A ray from `position` stops short by more than its rounding, so that a light does not shadow itself.
float reach_short_of(float3 position, float distance) {
    const float slack = (max_channel(abs(position)) + distance * 32.0 + surfaces.coarsest_cell * 32.0) * exp2(-16.0);
    return distance >= endless ? endless : max(0.0, distance - slack);
}

/// A shadow on its way: whoever traces `ray` tells it what that has met.
struct ShadowRay {
    Ray ray;
    Media media;
    ShadowRules rules;
    Passage passage;
    float starting_gain;
    Shadow shadow;

    __init(Ray first, Media around, ShadowRules own_rules) {
        ray = first;
        ray.medium = around.material;
        media = around;
        rules = own_rules;
        passage = Passage(around);
        starting_gain = around.radiance_gain;
        shadow = { float3(1.0), 0, 0, 0.0 };
    }

    static Question question(bool measures_distance) {
        return has_transmission ? Question.closest_hit : measures_distance ? Question.blocker_distance : Question.is_blocked;
    }

    /// Returns whether `ray` goes on beyond the hit. If not, `shadow` is complete.
    [mutating]
    bool passes<Tracer : ITracer>(Tracer tracer) {
        if (!has_transmission) {
            shadow = { tracer.hit.found ? 0.0 : 1.0, 0, 1, tracer.blocker_distance };
            return false;
        }
        ++shadow.rays;
        const bool is_distant = ray.reach >= endless;
        if (!tracer.hit.found) {
            shadow.transmittance *= is_distant ? 1.0 : media.transmittance(ray.reach);
        } else if (cross(tracer.hit, is_distant)) {
            return true;
        }
        // A straight ray stays as wide as it started, and so does the light that it carries.
        shadow.transmittance /= rules.is_straight && shadow.crossings > 0 ? starting_gain : is_distant ? 1.0 : media.radiance_gain;
        return false;
    }

    // The rest is internal.

    [mutating]
    bool enters(Vertex vertex, Hit hit, bool is_distant) {
        if (rules.is_straight || vertex.material.transmission == 0.0) {
            return vertex.material.transmission > 0.0;
        }
        return passage.admits(vertex, hit) && passage.is_exact_for(is_distant) && shadow.crossings <= rules.most_crossings;
    }

    [mutating]
    bool cross(Hit hit, bool is_distant) {
        const Vertex vertex = find_vertex(ray, hit, media);
        shadow.distance += vertex.distance;
        shadow.transmittance *= vertex.near.media.transmittance(vertex.distance);
        if (!vertex.is_invisible()) {
            ++shadow.crossings;
            if (!enters(vertex, hit, is_distant)) {
                shadow.transmittance = 0.0;
                return false;
            }
            BsdfInputs glass = vertex.bsdf_inputs(-ray.direction);
            // A ray that is never bent must not be totally reflected on its way out.
            glass.eta = rules.is_straight ? max(glass.eta, 1.0 / glass.eta) : glass.eta;
            shadow.transmittance *= straight_transmittance(glass, dot(glass.normal, -ray.direction));
            if (!rules.is_straight && !glass.thin) {
                ray.direction = refract_direction(-ray.direction, vertex.normal, glass.eta);
            }
        }
        ray.origin = vertex.far.place;
        ray.reach -= vertex.distance;
        ray.seed = pcg_hash(ray.seed) | 1;
        media = vertex.far.media;
        ray.medium = media.material;
        shadow.transmittance *= float(shadow.rays < most_free_crossings);
        return max_channel(shadow.transmittance) > 0.0 && ray.reach > 0.0;
    }
}

/// The whole way at once.
Shadow cast_shadow<Tracer : ITracer>(Ray ray, Media media, ShadowRules rules) {
    ShadowRay cast = ShadowRay(ray, media, rules);
    bool goes_on = true;
    while (goes_on) {
        Tracer tracer = Tracer();
        tracer.search(cast.ray, ShadowRay.question(rules.measures_distance), Turn.alone());
        goes_on = cast.passes(tracer);
    }
    return cast.shadow;
}
