// Next-event estimation: one sample from each kind of light, before its shadow ray.

import core.channels;
import render.layers;
import render.scatterer;
import render.shadow;
import render.vertex;
import render.view;
import shade.bsdf;
import shade.distant_lights;
import shade.light_tree;
import shade.sky_image;
import surface.material;
import surface.textures;
import surface.triangle;
import trace.ray;

struct AimedLight {
    float3 direction;
    float reach;
    /// What it brings if nothing is in the way, under MIS; zero if it needs no ray.
    float3 value;
    /// The same where no path competes.
    float3 whole_value;
    /// The light's own part in that: its radiance over its PDF.
    float3 weight;
    /// It shines through the surface.
    bool is_beyond;
    /// Where it belongs if it is direct light.
    uint layer;
    /// To its emitter in the light tree; zero for a distant light.
    uint link;

    property bool needs_ray { get { return max_channel(value) > 0.0; } }

    static AimedLight from(Scatterer scatterer, LightSample sample, float reach, uint layer, uint link = 0) {
        const Response response = scatterer.respond(sample.direction, sample.pdf);
        const bool is_under_ground = meets_ground(sample.direction) &&
                                     height_over_ground(scatterer.near.place) < -sample.direction.y * reach;
        const bool is_beyond = has_transmission && has_rough_glass && scatterer.is_beyond(sample.direction);
        return { sample.direction, reach, is_under_ground ? 0.0 : response.share * sample.weight,
                 response.whole * sample.weight, sample.weight, is_beyond, layer, link };
    }
}

/// One scattering's lights, while they wait for their shadow rays.
struct AimedLights {
    /// At first the sun, the sky image and a local light.
    AimedLight waiting[3];
    Side near;
    Side far;
    /// The path's scatterings, this one included, and how many it could still have had for free.
    uint order;
    uint free_crossings;

    property AimedLight first { get { return waiting[0]; } }
    property bool are_waiting { get { return waiting[0].needs_ray; } }

    /// Brings the next light that needs a ray to the front.
    [mutating]
    void close_ranks() {
        [ForceUnroll]
        for (int kind = 1; kind < 3; ++kind) {
            if ((kind == 1 ? has_sky_image : has_local_lights) && !are_waiting) {
                waiting[0] = waiting[kind];
                waiting[kind].value = 0.0;
            }
        }
    }

    [mutating]
    void drop_first() {
        waiting[0].value = 0.0;
        close_ranks();
    }
}

AimedLight aim_at_distant<Light : IDistantLight>(Light light, Scatterer scatterer, float2 random, uint layer) {
    return AimedLight.from(scatterer, light.sample(random), endless, layer);
}

/// The tree knows only a triangle's mean radiance.
float3 true_weight(LocalLightSample sample) {
    const bool varies = has_meshes && (has_textures || has_alpha || has_clearcoat);
    if (!varies || !sample.is_area || sample.pdf == 0.0 || (uint(sample.surface) & 7) != face_triangle) {
        return sample.weight;
    }
    TrianglePoint point = TrianglePoint(uint(sample.surface >> part_shift), uint(sample.surface >> face_bits), sample.coordinates);
    if (has_instancing && (point.part.flags & part_is_baked) == 0 && point.transform().handedness < 0.0) {
        point.weights = point.weights.xzy;
    }
    const Material material = material_at(point);
    const float3 smooth = point.smooth_normal(normalize_or(point.geometry().normal, sample.direction));
    const float3 clearcoat_normal = normal_at(point, material, slot_clearcoat_normal, material.clearcoat_normal_scale, smooth);
    const float3 emission = coated_emission(material, clearcoat_normal, sample.direction) * point.coverage();
    return max_channel(sample.weight) > 0.0 ? emission / sample.pdf : 0.0;
}

AimedLight aim_at_local(Scatterer scatterer, float pick_random, float2 random) {
    const float3 position = scatterer.near.place.position;
    const LocalLightSample sample = sample_local_light(position, scatterer.lit_side(), pick_random, random);
    return AimedLight.from(scatterer, { sample.direction, true_weight(sample), sample.pdf },
                           reach_short_of(position, sample.distance), layer_total, sample.link);
}
