import render.caustics.hard_light;
import render.scatterer;
import shade.directions;
import surface.surfaces;

/// Glass seldom bends light far, so this share of the random starts lie within 11° of the straight one.
static const float aimed_share = 0.375;
static const float aimed_versine = 0.018;
/// So many of those crowd towards it, each octave down to 0.03° getting as many, for the facets of a
/// small lantern.
static const float crowded_share = 1.0 / 3.0;
static const float crowded_versine = 1.4e-7;
static const float crowded_range = log(1.0 + aimed_versine / crowded_versine);

bool may_bend_light() {
    return has_solid_meshes || has_clear_voxels;
}

/// The directions from which a search sets out.
struct Starts {
    float3 straight;
    /// The cone from which light counts.
    float3 axis;
    float versine;

    __init(Scatterer receiver, HardLight light) {
        straight = light.is_distant ? light.position : normalize(light.position - receiver.near.place.position + 1e-18);
        axis = receiver.is_in_medium ? float3(0.0, 0.0, 1.0) : receiver.normal;
        versine = all(receiver.lit_side() == 0.0) ? 2.0 : 1.0;
    }

    bool admits(float3 direction) { return versine > 1.0 || dot(axis, direction) > 0.0; }

    float3 sample(float2 random) {
        const bool is_aimed = random.x < aimed_chance();
        random.x = is_aimed ? random.x / aimed_share : (random.x - aimed_chance()) / (1.0 - aimed_chance());
        if (is_aimed) {
            random.x = random.x < crowded_share ? max(0.0, exp(random.x / crowded_share * crowded_range) - 1.0) * crowded_versine / aimed_versine
                                                : (random.x - crowded_share) / (1.0 - crowded_share);
        }
        return Frame(is_aimed ? straight : axis).to_world(cone_direction(random, is_aimed ? aimed_versine : versine));
    }

    /// Of a direction that it admits.
    float pdf(float3 direction) {
        const float off = 0.5 * dot(direction - straight, direction - straight);
        const float aimed = (1.0 - crowded_share) / aimed_versine + crowded_share / ((off + crowded_versine) * crowded_range);
        return ((off <= aimed_versine + 1e-6 ? aimed_chance() * aimed : 0.0) + (1.0 - aimed_chance()) / versine) / (2.0 * pi);
    }

    static float aimed_chance() { return may_bend_light() ? aimed_share : 0.0; }
}
