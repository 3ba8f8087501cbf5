// The integrator. It traces nothing itself: path_rays.slang does that for it, with any tracer.

import core.channels;
__exported import render.aimed_light;
__exported import render.draws;
__exported import render.caustics.search;
import render.layers;
import render.media;
import render.ray_cone;
import render.scatterer;
__exported import render.shadow;
import render.vertex;
import render.view;
import shade.bsdf;
import shade.directions;
import shade.distant_lights;
import shade.light_tree;
import shade.sampler;
import shade.sky_image;
import trace.ray;

[SpecializationConstant]
const bool clamps_fireflies = false;

/// There are smooth bounces to spend, and materials to spend them on.
[SpecializationConstant]
const bool has_smooth_bounces = false;

/// Some light has no size, some material is smooth, and glass shadows are exact.
[SpecializationConstant]
const bool seeks_caustics = false;
/// Of a random start where the eye sees only the glow of a caustic, and not its shape.
static const float unseen_caustic_chance = 0.25;
/// Later scatterings search ever less often, so that a path through dense fog still ends soon.
static const float scatterings_that_all_search = 4.0;

/// A rough surface sees the sun's image in a mirror too seldom for one path a pixel. This widens that
/// image, and narrow highlights too, so that caustics keep their light but are soft and not sparks.
[SpecializationConstant]
const bool softens_caustics = false;
/// Of 10 degrees.
static const float soft_sun_versine = 0.0152;
static const float soft_roughness = 0.3;

/// Takes the light that a path finds.
interface IFilm {
    static const bool measures_penumbra;

    /// If the light has been scattered just once, it belongs to `direct_layer`.
    [mutating]
    void add(float3 value, uint scatterings, uint direct_layer);
    /// The same for a light that was aimed at. `value` has passed through `shadow`, and may be zero.
    [mutating]
    void receive(float3 value, uint scatterings, AimedLight light, Shadow shadow);
    /// And for one that the search for caustics has found.
    [mutating]
    void add_caustic(float3 value, uint scatterings, uint direct_layer);
}

/// The last scattering that aimed at lights, while it could also have aimed at what the path finds.
struct Rival {
    /// Of the direction that the path took from there; zero if there is no rival.
    float pdf;
    /// Its shadow rays have counted all such light, so the path counts none.
    bool has_counted;
    float3 position;
    float3 lit_side;
    Passage passage;

    /// The path's share of a light that the rival would have chosen with `light_pdf`.
    float share(float light_pdf) {
        const bool yields = has_transmission && has_counted && light_pdf > 0.0;
        return yields ? 0.0 : mis_weight(pdf, light_pdf);
    }
}

struct Path<Film : IFilm> {
    Film film;
    Sampler sampler;
    /// Those that count as bounces, and those that do not: by smooth lobes, or through any glass.
    uint scatterings;
    uint free_scatterings;
    /// Invisible boundaries end a segment, but do not scatter.
    uint invisible_crossings;
    /// For light as it would be in the air, which refraction does not change.
    float3 throughput;
    bool goes_on;
    bool has_scattered_roughly;

    Place origin;
    float3 direction;
    Media media;
    RayCone cone;
    Rival rival;
    AimedLights lights;
    /// For the same scattering, with the throughput that it had.
    CausticSearch caustics;
    HardLight next_hard_light;
    float3 caustic_throughput;

    __init(Film blank, Sampler random, Ray ray) {
        film = blank;
        sampler = random;
        scatterings = 0;
        free_scatterings = 0;
        invisible_crossings = 0;
        throughput = 1.0;
        has_scattered_roughly = false;
        const Surrounding around = Surrounding(ray.origin);
        origin = ray.origin;
        direction = ray.direction;
        media = Media(around.medium);
        cone = RayCone.from_camera();
        rival = { 0.0, false, float3(0.0), float3(0.0), Passage(media) };
        end();
        goes_on = !around.buries;
    }

    /// Leaves it with nothing to trace. It then makes use of no other field.
    [mutating]
    void end() {
        goes_on = false;
        lights = {};
        caustics.stop();
    }

    property bool is_searching { get { return seeks_caustics && caustics.goes_on; } }
    /// Its last scattering still needs rays. Until it does not, the path must not arrive anywhere else.
    property bool is_gathering { get { return lights.are_waiting || is_searching; } }
    property bool has_ended { get { return !goes_on && !is_gathering; } }

    uint segment() { return scatterings + (has_smooth_bounces ? free_scatterings : 0) + (has_clear_voxels ? invisible_crossings : 0); }

    /// The next segment.
    Ray ray() { return { origin, direction, endless, sampler.bits(dimension(Draw.scatter)), segment() == 0, media.material }; }

    Vertex vertex_at(Hit hit) { return find_vertex(ray(), hit, media, cone); }

    /// No surface can add light any more, so the next segment asks only whether it escapes.
    bool seeks_only_sky() { return scatterings == view.bounces && !has_emitters && !has_transmission && !has_smooth_bounces; }

    bool escapes(Hit hit) { return !hit.found && !meets_ground(direction); }

    /// Ends the path if its next hit would need no shading.
    [mutating]
    void end_before(Hit hit) {
        if (escapes(hit)) {
            escape();
        }
        goes_on = !escapes(hit) && !seeks_only_sky();
    }

    /// Shades the end of the segment.
    [mutating]
    void arrive(Vertex vertex, Hit hit) {
        const Optional<Scatterer> scatterer = reach(vertex, hit);
        if (scatterer.hasValue) {
            scatter(scatterer.value, vertex, hit);
        }
    }

    /// The first half of that: takes the light that is there. Returns what scatters the path, if it may.
    [mutating]
    Optional<Scatterer> reach(Vertex vertex, Hit hit) {
        end();
        if (vertex.kind == VertexKind.miss) {
            escape();
            return none;
        }
        if (vertex.kind == VertexKind.buried) {
            return none;
        }

        if (segment() == 0) {
            throughput *= vertex.near.media.radiance_gain;
        }
        Flight flight = {};
        if (vertex.near.media.is_murky) {
            flight = flight_to(vertex);
            throughput *= flight.weight;
        }
        if (!flight.collides && !meet_surface(vertex, hit)) {
            return none;
        }
        if (scatterings == view.bounces && !(free_scatterings_left() > 0 && vertex.may_be_smooth())) {
            return none;
        }
        if (softens_caustics && has_scattered_roughly && !is_smooth(vertex.material.roughness)) {
            vertex.material.roughness = max(vertex.material.roughness, soft_roughness);
        }
        Scatterer scatterer = Scatterer(vertex, -direction);
        if (flight.collides) {
            scatterer.move_into_medium(origin.moved(direction * flight.distance), -direction);
        }
        return scatterer;
    }

    /// The second half: aims at the lights and picks the next direction.
    [mutating]
    void scatter(Scatterer scatterer, Vertex vertex, Hit hit) {
        const uint order = ++scatterings;
        const float2 picks = draw(Draw.picks);
        lights = { {}, scatterer.near, scatterer.far, order, free_scatterings_left() };
        if (scatterer.takes_aimed_light() && (is_within_bounces() || scatterer.bsdf.transmits())) {
            lights.waiting[0] = aim_at_distant(distant_lights.sun, scatterer, draw(Draw.sun), layer_sun);
            if (has_sky_image) {
                lights.waiting[1] = aim_at_distant(load_sky_image(), scatterer, draw(Draw.sky), layer_sky);
            }
            if (has_local_lights) {
                lights.waiting[2] = aim_at_local(scatterer, picks.y, draw(Draw.local_light));
            }
            if (seeks_caustics && spare_crossings() > 0) {
                begin_caustics(scatterer, picks.y);
            }
        }
        // Straight shadows from the rival have already passed through this glass.
        const bool lights_only_near_side = view.has_straight_shadows != 0 && rival.pdf > 0.0;
        [ForceUnroll]
        for (int kind = 0; kind < 3; ++kind) {
            lights.waiting[kind].value *= (lights.waiting[kind].is_beyond ? lights_only_near_side : !is_within_bounces()) ? 0.0 : throughput;
            lights.waiting[kind].whole_value *= throughput;
        }
        lights.close_ranks();
        turn(scatterer, scatterer.sample(draw(Draw.scatter), picks.x), vertex, hit);
        play_roulette();
    }

    /// Or else this: takes a smooth lobe that the caller has chosen.
    [mutating]
    void follow(Scatterer scatterer, BsdfSample lobe, Vertex vertex, Hit hit) {
        ++scatterings;
        turn(scatterer, scatterer.placed(lobe), vertex, hit);
    }

    /// Towards the first light that waits.
    ShadowRay shadow_ray() {
        const AimedLight light = lights.first;
        Side side = { origin, media };
        if (has_transmission) {
            side = light.is_beyond ? lights.far : lights.near;
        }
        const Ray ray = { side.place, light.direction, light.reach, sampler.bits(dimension(Draw.sun) + light.layer), false };
        return ShadowRay(ray, side.media, { view.has_straight_shadows != 0, spare_crossings(), measures_shadows() });
    }

    static bool measures_shadows() { return Film.measures_penumbra && sun_has_disc; }

    /// Takes what that ray has brought.
    [mutating]
    void receive(Shadow shadow) {
        const AimedLight light = lights.first;
        const bool is_straight = view.has_straight_shadows != 0;
        const float3 value = is_straight && shadow.crossings > 0 ? light.whole_value : light.value;
        const uint times = times_scattered(light.is_beyond, is_straight ? 0 : shadow.crossings);
        film.receive(clamped(value * shadow.transmittance, times), times, light, shadow);
        lights.drop_first();
    }

    /// Takes what the search's ray has met.
    [mutating]
    void search_on(Hit hit) {
        const Optional<Caustic> caustic = caustics.receive(hit);
        if (caustic.hasValue && (caustic.value.is_beyond || lights.order <= view.bounces)) {
            const uint times = times_scattered(caustic.value.is_beyond, caustic.value.crossings);
            film.add_caustic(clamped(caustic_throughput * caustic.value.light, times), times, caustics.light.is_sun ? layer_sun : layer_total);
        }
        turn_to_next_hard_light();
    }

    /// How this segment fares in the murky medium before `vertex`. It is the same at each call.
    Flight flight_to(Vertex vertex) {
        return Flight.through(load_material(vertex.near.media.material), vertex.distance, throughput,
                              unit_float(sampler.bits(dimension(Draw.roulette_and_flight))), draw(Draw.roulette_and_flight).y);
    }

    // The rest is internal.

    uint dimension(Draw use) { return dimension_of(segment(), use); }

    float2 draw(Draw use) { return sampler.draw(dimension(use)); }

    uint free_scatterings_left() { return has_smooth_bounces ? view.smooth_bounces - free_scatterings : 0; }

    /// A path scatters once too often in the hope that it will be for free.
    bool is_within_bounces() { return !has_smooth_bounces || scatterings <= view.bounces; }

    /// The smooth surfaces that light may still meet on its way to the last scattering.
    uint spare_crossings() { return view.bounces - lights.order + lights.free_crossings; }

    /// The bounces of light that has met `crossings` of those. If it `is_beyond`, the last scattering may be free too.
    uint times_scattered(bool is_beyond, uint crossings) {
        const uint free_crossing = is_beyond ? min(lights.free_crossings, 1) : 0;
        const uint free_crossings = lights.free_crossings - free_crossing;
        return lights.order - free_crossing + max(crossings, free_crossings) - free_crossings;
    }

    /// A hard sun comes first, and then one of the local lights.
    [mutating]
    void begin_caustics(Scatterer scatterer, float pick_random) {
        const float2 random = draw(Draw.local_light);
        caustics.place(scatterer, spare_crossings(), random, has_scattered_roughly ? unseen_caustic_chance : 1.0, sampler.bits(dimension(Draw.picks)));
        const float chance = min(1.0, sqrt(scatterings_that_all_search / float(lights.order)));
        if (caustics.draw() >= chance) {
            return;
        }
        caustic_throughput = throughput / chance;
        next_hard_light = {};
        if (has_point_lights || has_directional_lights) {
            next_hard_light = HardLight.pick(scatterer.near.place.position, pick_random, random);
        }
        if (!sun_has_disc) {
            caustics.begin(HardLight.sun());
        }
        turn_to_next_hard_light();
    }

    [mutating]
    void turn_to_next_hard_light() {
        if (!caustics.goes_on && next_hard_light.exists) {
            caustics.begin(next_hard_light);
            next_hard_light = {};
        }
    }

    static float3 clamped(float3 value, uint times) {
        return clamps_fireflies && times > 1 ? value * (view.firefly_clamp / max(max_channel(value), view.firefly_clamp)) : value;
    }

    [mutating]
    void add(float3 value, uint direct_layer) { film.add(clamped(value, scatterings), scatterings, direct_layer); }

    [mutating]
    void escape() {
        const bool is_caustic = softens_caustics && has_scattered_roughly && rival.pdf == 0.0;
        escape_to(distant_lights.sun.widened(is_caustic ? soft_sun_versine : 0.0), layer_sun);
        escape_to(distant_lights.sky, layer_sky);
        escape_to(load_sky_image(), layer_sky);
    }

    [mutating]
    void escape_to<Light : IDistantLight>(Light light, uint layer) {
        const LightValue seen = light.evaluate(direction);
        add(throughput * seen.radiance * rival.share(seen.pdf), layer);
    }

    /// Takes the surface's own light. Returns whether it scatters.
    [mutating]
    bool meet_surface(Vertex vertex, Hit hit) {
        const float3 weight = throughput / vertex.near.media.radiance_gain;
        if (has_emitters && (vertex.material.flags & material_is_unlit) != 0) {
            add(weight * vertex.material.base_color, layer_total);
            return false;
        }
        if (has_emitters && max_channel(vertex.material.emission) > 0.0) {
            float light_pdf = 0.0;
            if (rival.pdf > 0.0 && !rival.passage.is_bent) {
                const uint64_t emitter = hit.is_triangle ? emitter_id(hit.owner, hit.triangle) : emitter_id(hit.owner, hit.cell, hit.face);
                const float distance = length(origin.position - rival.position) + vertex.distance;
                light_pdf = local_light_pdf(rival.position, rival.lit_side, emitter, direction, distance);
            }
            add(weight * vertex.material.emission * rival.share(light_pdf), layer_total);
        }
        if (vertex.is_invisible()) {
            ++invisible_crossings;
            cone = cone.scattered(vertex.distance, 0.0);
            origin = vertex.far.place;
            media = vertex.far.media;
            goes_on = invisible_crossings < most_free_crossings;
            return false;
        }
        return true;
    }

    /// Sends the path on in a sampled direction.
    [mutating]
    void turn(Scatterer scatterer, BsdfSample sample, Vertex vertex, Hit hit) {
        const bool passes = has_transmission && sample.transmitted;
        Side side = scatterer.near;
        if (passes) {
            side = scatterer.far;
        }
        origin = side.place;
        media = side.media;
        direction = sample.direction;
        cone = cone.scattered(vertex.distance, sample.pdf);
        throughput *= sample.weight;
        const bool is_wide = scatterer.is_in_medium || scatterer.bsdf.diffuse_chance > 0.0 || vertex.material.roughness >= soft_roughness;
        has_scattered_roughly = has_scattered_roughly || (sample.pdf > 0.0 && is_wide);

        if (passes && rival.pdf > 0.0 && view.has_straight_shadows != 0) {
            rival.has_counted = true;
        } else if (!(passes && sample.pdf == 0.0 && rival.passage.admits(vertex, hit))) {
            rival = { sample.pdf, false, scatterer.near.place.position, scatterer.lit_side(), Passage(media) };
        }

        if ((sample.pdf == 0.0 || passes) && free_scatterings_left() > 0) {
            --scatterings;
            ++free_scatterings;
        }
        goes_on = max_channel(throughput) > 0.0 && is_within_bounces();
    }

    [mutating]
    void play_roulette() {
        if (goes_on && scatterings >= view.roulette_from) {
            // A dim path may be the one that finds a room's light, so it is ended reluctantly.
            const float survival = min(1.0, 2.0 * sqrt(max_channel(throughput)));
            goes_on = draw(Draw.roulette_and_flight).x < survival;
            throughput /= survival;
        }
    }
}
