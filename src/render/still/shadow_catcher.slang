// How much of the light that would fall on open ground the scene keeps from a point of it.
//
// Each sample's answer lies between 0 and 1 and is exactly 0 in the open, so the plain mean over
// samples is a clean alpha. Emitters do not count: they belong to the scene, and would shade its
// own surroundings.

import core.channels;
import render.media;
import render.shadow;
import render.vertex;
import shade.directions;
import shade.distant_lights;
import shade.light_tree;
import shade.sky_image;
import trace.ray;

/// A light's own samples do not follow the cosine, so one is picked from so many.
static const uint candidate_count = 8;

/// One direction, picked by irradiance from those that were offered, and their sum.
struct Beam {
    float3 direction;
    float reach;
    float irradiance;
    float random;

    [mutating]
    void offer(float3 towards, float distance, float3 weight) {
        const float offered = mean_channel(weight) * max(towards.y, 0.0);
        irradiance += offered;
        if (offered > 0.0) {
            const float chance = offered / irradiance;
            const bool is_picked = random < chance;
            direction = is_picked ? towards : direction;
            reach = is_picked ? distance : reach;
            random = min(is_picked ? random / chance : (random - chance) / (1.0 - chance), 0.999999);
        }
    }
}

enum Source {
    sun,
    sky,
    lamps,
}

Beam find_beam(Source source, float3 position, float2 random, float2 picks) {
    const float3 up = float3(0.0, 1.0, 0.0);
    Beam beam = { up, 0.0, 0.0, picks.x };
    if (source == Source.sun) {
        const LightSample sun = distant_lights.sun.sample(random);
        beam.offer(sun.direction, endless, sun.weight);
    } else if (source == Source.sky && !has_sky_image) {
        const float3 direction = Frame(up).to_world(cosine_direction(random));
        beam.offer(direction, endless, distant_lights.sky.evaluate(direction).radiance * pi / max(direction.y, 1e-6));
    } else {
        for (uint candidate = 0; candidate < candidate_count; ++candidate) {
            const float stratum = (float(candidate) + picks.y) / float(candidate_count);
            if (has_sky_image && source == Source.sky) {
                const LightSample sky = load_sky_image().sample(min(float2(frac(random.x + 0.618034 * float(candidate)), stratum), 0.999999));
                beam.offer(sky.direction, endless, sky.weight / float(candidate_count));
            } else if (has_local_lights) {
                const LocalLightSample lamp = sample_local_light(position, up, min(stratum, 0.999999), random);
                const float reach = lamp.distance >= endless ? endless : 0.9999 * lamp.distance;
                beam.offer(lamp.direction, reach, lamp.is_area ? 0.0 : lamp.weight / float(candidate_count));
            }
        }
    }
    return beam;
}

/// Glass casts a pale shadow, as under GlassShadows::straight. Adds to `rays`.
float caught_shadow<Tracer : ITracer>(Side ground, float2 random, float2 picks, uint seed, inout uint rays) {
    float all = 0.0;
    float kept = 0.0;
    for (uint source = 0; source <= uint(has_local_lights ? Source.lamps : Source.sky); ++source) {
        const Beam beam = find_beam(Source(source), ground.place.position, random, picks);
        if (beam.irradiance > 0.0) {
            const Ray ray = { ground.place, beam.direction, beam.reach, seed, false };
            const Shadow shadow = cast_shadow<Tracer>(ray, ground.media, { true, 0, false });
            rays += shadow.rays;
            all += beam.irradiance;
            kept += beam.irradiance * saturate(1.0 - mean_channel(shadow.transmittance));
        }
    }
    // A GPU's quotient of equal numbers may fall short of one.
    return kept == 0.0 ? 0.0 : kept >= all ? 1.0 : kept / all;
}
