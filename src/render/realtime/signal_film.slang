// Sorts a path's light by how it is to be reconstructed: by signal, then into sunlight, emission,
// candidates for reuse, and the ambient light that is left.

import core.channels;
import core.hash;
import gpu.exact;
import render.layers;
import render.path;
import render.realtime.g_buffer;
import render.realtime.pixels;
import render.realtime.records;
import render.realtime.reservoir;
import render.scatterer;
import render.vertex;
import shade.bsdf;
import shade.directions;
import shade.distant_lights;
import shade.sky_image;
import surface.triangle;
import trace.ray;

ConstantBuffer<LightingPass> lighting;

bool is_probing() {
    return lighting.lattice.spacing > 1;
}

/// Field by field, because Debian 12's Mesa cannot copy a nested struct out of a buffer.
SignalImages images_of(bool is_specular) {
    if (has_specular_signal && is_specular) {
        return { lighting.specular.samples, lighting.specular.g_buffer, lighting.specular.emission, lighting.specular.lobes };
    }
    return { lighting.diffuse.samples, lighting.diffuse.g_buffer, lighting.diffuse.emission, lighting.diffuse.lobes };
}

/// One signal's share of a path's light.
struct Gathered {
    float3 ambient;
    float3 sun;
    uint3 albedo;
    uint finish;

    __init(uint own_finish, float3 own_albedo = 1.0) {
        ambient = 0.0;
        sun = 0.0;
        albedo = Sample.pack_albedo(own_albedo);
        finish = own_finish;
    }

    float3 reflectance() { return Sample.unpack_albedo(albedo); }

    uint4 pack(float3 more_ambient, float penumbra, uint dither) {
        // What glass or a highlight adds to the sun's own colour goes with the ambient light.
        const float3 received = sun / reflectance();
        Lighting sorted = { float3(0.0), min_channel(select(lighting.sun_color > 0.0, received / lighting.sun_color, float3(1e37))), penumbra, finish };
        sorted.ambient = (ambient + more_ambient) / reflectance() + max(received - sorted.sun * lighting.sun_color, 0.0);
        // History would keep it for ever.
        if (!is_finite(sorted.sun + dot(sorted.ambient, 1.0))) {
            sorted = { float3(0.0), 0.0, 0.0, finish };
        }
        return Sample.pack(sorted, albedo, dither);
    }
}

/// Where a path's approach ends.
struct Surface {
    Guide guide;
    uint finish;
    /// What its light is divided by.
    float3 albedo;
    float roughness;
    /// Its rough lobes scatter the path.
    bool scatters;
    /// Its glossy lobes, of this albedo, go to the specular signal.
    bool splits;
    float3 gloss;
    MattePoint receiver;
    bool may_reuse;
}

/// How far a path has come.
enum Leg {
    /// Towards the surface that its signal shows.
    approach,
    /// At that surface.
    arrival,
    /// From there to the next. The surface's own lights come in meanwhile.
    first_bounce,
    onward,
}

struct SignalFilm : IFilm {
    static const bool measures_penumbra = true;

    /// The place in the lattice.
    uint index;
    /// The path is the pixel's second.
    bool is_specular;
    bool is_muted;
    Leg leg;
    Gathered own;
    /// The surface's glossy lobes, unless a second path needs the specular signal.
    Gathered glossy;
    uint normal;
    /// Of the light that the path goes on to find, if it is split.
    float3 matte_share;

    /// In metres, and then the radius in pixels that each metre gives the penumbra.
    float sun_blocker;
    float penumbra_scale;

    /// The surface is matte and takes part in reuse. So does the next, as a source.
    bool is_receiver;
    bool reconnects;
    /// The light from the source that is being gathered, and from all that went to reservoirs.
    float3 candidate;
    float3 offered;

    __init(uint place, bool is_second_path) {
        index = place;
        is_specular = has_specular_signal && is_second_path;
        is_muted = false;
        leg = Leg.approach;
        own = Gathered(finish_sky);
        glossy = Gathered(finish_empty);
        normal = 0;
        matte_share = 1.0;
        sun_blocker = 0.0;
        penumbra_scale = 0.0;
        is_receiver = false;
        reconnects = false;
        candidate = 0.0;
        offered = 0.0;
        if (!is_probing() && !is_specular) {
            clear_layers(layers());
        }
    }

    /// The path has come to the surface that it shows.
    [mutating]
    void settle(Surface surface) {
        const bool is_sky = kind_of(surface.finish) == finish_sky;
        const float3 emitted = own.ambient;
        leg = surface.scatters ? Leg.arrival : Leg.onward;
        own = Gathered(surface.finish, surface.albedo);
        own.ambient = is_sky ? emitted : 0.0;
        glossy = Gathered(surface.splits ? finish_glossy | (surface.finish & finish_image) : finish_empty, surface.gloss);
        normal = surface.receiver.normal;
        penumbra_scale = sqrt(2.0 * distant_lights.sun.versine) / max(footprint_at(surface.guide.depth, view.pixel_size), 1e-20);
        is_receiver = reuses_light() && !is_specular && surface.may_reuse;
        if (is_probing()) {
            return;
        }
        // A second path, if there is one, replaces the specular signal's.
        for (uint signal = uint(is_specular); signal <= uint(has_specular_signal); ++signal) {
            const SignalImages images = images_of(signal == 1);
            GBuffer(images.g_buffer).store(index, surface.guide);
            if (has_specular_signal) {
                LobeShape(images.lobes, index).set_distance(0.0);
                LobeShape(images.lobes, index).set_spread(surface.roughness, 0.0);
            }
            if (has_emitters) {
                const bool is_own = signal == uint(is_specular) && !is_sky;
                Color(is_own ? emitted : 0.0, 0.0, false).store(images.emission + index, dither_for(index, lighting.lattice.frame));
            }
        }
        if (reuses_light() && !is_specular) {
            (is_receiver ? surface.receiver : MattePoint.none()).store(lighting.receivers + index);
            clear_reservoirs();
        }
    }

    /// The path goes on in a direction that it drew with `pdf`.
    [mutating]
    void leave(float3 direction, float3 throughput, float pdf) {
        leg = Leg.first_bounce;
        if (is_split()) {
            matte_share = saturate(matte_response(direction) * own.reflectance() / max(throughput * pdf, 1e-30)) * float(pdf > 0.0);
        }
    }

    /// That bounce has ended, and the light that is there has been added.
    [mutating]
    void land(Ray ray, Vertex vertex) {
        leg = Leg.onward;
        const bool is_miss = vertex.kind == VertexKind.miss;
        note_distance(is_miss ? endless : vertex.distance);
        const float3 position = ray.origin.position + ray.direction * vertex.distance;
        if (reuses_direct && max_channel(candidate) > 0.0) {
            const bool is_unlit = (vertex.material.flags & material_is_unlit) != 0;
            offer(is_miss ? Source.distant(ray.direction, has_sky_image) : Source.area(position, vertex.normal, !is_unlit),
                  candidate / own.reflectance(), 1.0, 0);
            offered += candidate;
            candidate = 0.0;
        }
        // Taking glass and mirrors for matte blurs caustics, but they are most of the noise indoors.
        reconnects = reuses_indirect && is_receiver && !is_miss;
        if (reconnects && !is_probing()) {
            const Reservoir reservoir = { Source.area(position, vertex.normal, false), float3(0.0), Reservoir.no_tint, 1.0 };
            reservoir.store(lighting.indirect_reservoirs, index, no_dither);
        }
    }

    [mutating]
    void add(float3 value, uint scatterings, uint direct_layer) {
        if (has_specular_signal && is_muted) {
            return;
        }
        const float3 matte = is_split() ? value * matte_share : value;
        const bool is_direct = reuses_direct && is_receiver && leg == Leg.first_bounce && direct_layer != layer_sun;
        const bool is_candidate = is_direct || (reuses_indirect && reconnects);
        glossy.ambient += value - matte;
        candidate += is_candidate ? matte : 0.0;
        own.ambient += is_candidate ? 0.0 : matte;
        note_layers(value, scatterings, direct_layer);
    }

    [mutating]
    void receive(float3 value, uint scatterings, AimedLight light, Shadow shadow) {
        if (leg != Leg.first_bounce) {
            add(value, scatterings, light.layer);
            return;
        }
        // What a white matte surface would show but for the shadow, with the same share under MIS.
        const float3 unshadowed = light.weight * matte_response(light.direction) *
                                  (max_channel(value) / max(max_channel(light.whole_value * shadow.transmittance), 1e-30));
        const float3 matte = min(value, own.reflectance() * unshadowed * shadow.transmittance);
        const float3 own_part = is_split() ? matte : value;
        if (light.layer == layer_sun) {
            own.sun += own_part;
            glossy.sun += value - own_part;
            sun_blocker = max_channel(shadow.transmittance) == 0.0 ? shadow.distance : 0.0;
        } else if (reuses_direct && is_receiver && max_channel(matte) > 0.0) {
            offer_aimed(light, unshadowed, shadow.transmittance);
            offered += matte;
            own.ambient += own_part - matte;
            glossy.ambient += value - own_part;
        } else {
            own.ambient += own_part;
            glossy.ambient += value - own_part;
        }
        note_layers(value, scatterings, light.layer);
    }

    /// No reservoir can hold such light.
    [mutating]
    void add_caustic(float3 value, uint scatterings, uint direct_layer) {
        if (leg != Leg.first_bounce) {
            add(value, scatterings, direct_layer);
            return;
        }
        own.ambient += value;
        note_layers(value, scatterings, direct_layer);
    }

    void store(bool has_second_path) {
        if (reuses_indirect && reconnects && !is_probing()) {
            Reservoir reservoir = Reservoir.load(lighting.indirect_reservoirs, index);
            reservoir.light = candidate / own.reflectance();
            reservoir.store(lighting.indirect_reservoirs, index, dither_for(index, lighting.lattice.frame));
        }
        if (has_specular_signal && has_second_path) {
            storeAligned<16>(lighting.specular.samples + index, loadAligned<16>(lighting.diffuse.samples + index));
        }
        const uint last = uint(has_specular_signal && !has_second_path);
        for (uint signal = uint(is_specular); signal <= last; ++signal) {
            const bool is_own = signal == uint(is_specular);
            store_signal(signal == 1, is_own ? own : glossy, is_own ? offered + candidate : 0.0);
        }
    }

    // The rest is internal.

    bool is_split() { return has_specular_signal && glossy.finish != finish_empty; }

    float matte_response(float3 direction) { return is_noisy(own.finish) ? saturate(dot(unpack_octahedral(normal), direction)) / pi : 0.0; }

    float3* layers() { return lighting.layers + index * layer_count(); }

    void clear_reservoirs() {
        const Reservoir empty = {};
        if (reuses_direct) {
            empty.store(lighting.direct_reservoirs, index, no_dither);
        }
        if (reuses_indirect) {
            empty.store(lighting.indirect_reservoirs, index, no_dither);
        }
    }

    void note_layers(float3 value, uint scatterings, uint direct_layer) {
        if (!is_probing()) {
            add_to_layers(layers(), value, scatterings, direct_layer);
        }
    }

    /// A split path's distance counts if its direction is not unusual for the glossy lobes.
    void note_distance(float distance) {
        const float usual_share = mean_channel(glossy.reflectance()) / mean_channel(own.reflectance() + glossy.reflectance());
        const bool counts = is_split() ? 1.0 - mean_channel(matte_share) > 0.5 * usual_share : is_glossy(own.finish);
        if (counts && !is_probing()) {
            LobeShape(images_of(is_specular || is_split()).lobes, index).set_distance(distance);
        }
    }

    void offer_aimed(AimedLight light, float3 unshadowed, float3 transmittance) {
        if (!is_probing()) {
            const float3 position = MattePoint.load(lighting.receivers + index).position + light.direction * light.reach;
            Source source = Source.distant(light.direction, true);
            if (light.link != 0) {
                source = Source.on_emitter(light.link, position, light.direction);
            }
            offer(source, unshadowed, transmittance, 1 + light.layer);
        }
    }

    /// `technique` tells apart the candidates of one path.
    void offer(Source source, float3 light, float3 transmittance, uint technique) {
        if (!is_probing()) {
            const uint bits = pcg_hash(pcg_hash(index + pcg_hash(view.seed + technique)) + lighting.lattice.frame);
            Reservoir reservoir = Reservoir.load(lighting.direct_reservoirs, index);
            reservoir.merge({ source, light, Reservoir.pack_tint(transmittance), 1.0 }, unit_float(bits));
            reservoir.store(lighting.direct_reservoirs, index, pcg_hash(bits) & 0xFFF);
        }
    }

    /// A probe and the pixel that it repeats must agree to the bit, whatever reuse does.
    void store_signal(bool is_specular_signal, Gathered gathered, float3 in_reservoirs) {
        const int2 place = int2(index % lighting.lattice.size.x, index / lighting.lattice.size.x);
        const int2 pixel = lattice_pixel(place, lighting.lattice.spacing);
        const uint dither = dither_for(index_of(pixel), ~lighting.lattice.frame);
        const float penumbra = sqrt(sun_blocker * penumbra_scale);
        const uint4 whole = gathered.pack(in_reservoirs, penumbra, dither);
        const bool withholds = reuses_light() && !is_specular_signal && !is_probing();
        storeAligned<16>(images_of(is_specular_signal).samples + index, withholds ? gathered.pack(0.0, penumbra, dither) : whole);

        const int2 probe = pixel / int(probe_spacing);
        if (withholds && all(lattice_pixel(probe, probe_spacing) == pixel)) {
            storeAligned<16>(lighting.witnesses + (probe.y * ((view.size.x + probe_spacing - 1) / probe_spacing) + probe.x), whole);
        }
    }
}
