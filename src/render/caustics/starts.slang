import render.caustics.hard_light;
import render.scatterer;
import shade.directions;
import surface.surfaces;

/// Glass seldom bends light far, so this share of the random starts lie within 11° of the straight one.
static const float aimed_share = 0.25;
static const float aimed_versine = 0.018;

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
        return Frame(is_aimed ? straight : axis).to_world(cone_direction(random, is_aimed ? aimed_versine : versine));
    }

    /// Of a direction that it admits.
    float pdf(float3 direction) {
        const bool is_aimed = dot(direction, straight) >= 1.0 - aimed_versine - 1e-6;
        return ((is_aimed ? aimed_chance() / aimed_versine : 0.0) + (1.0 - aimed_chance()) / versine) / (2.0 * pi);
    }

    static float aimed_chance() { return may_bend_light() ? aimed_share : 0.0; }
}
