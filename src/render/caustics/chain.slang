// Follows a ray across smooth surfaces, and measures by how much it misses a light.

import core.channels;
import core.hash;
__exported import render.caustics.hard_light;
__exported import render.caustics.pencil;
import render.media;
import render.shadow;
import render.vertex;
import shade.bsdf;
import shade.directions;
import surface.textures;
import trace.ray;

/// A plan holds two bits for each swerve.
static const uint most_swerves = 32;

/// Radians, at the receiver and the light together, within which a random chain may stand for the
/// one that meets the light. A wider window is quieter, and makes more chains worth refining.
static const float widest_window = 0.28;

/// The bounds of `Chain.blur`.
static const float least_blur = exp2(-16.0);
static const float most_blur = exp2(-10.0);

/// How a chain picks its swerves.
enum Steering {
    /// Through whatever lets it through, until nothing is between it and the light.
    straight_on,
    /// The same, but it may start again once, if its first surface lets nothing out at that angle.
    first_try,
    /// By the lobes' weights.
    at_random,
    by_plan,
}

struct Chain {
    /// At the receiver.
    float3 direction;
    /// Its swerves, the first lowest.
    uint64_t plan;
    uint crossings;
    /// With which it has picked them.
    float chance;
    /// It ends heading for the light's side, and is no shadow ray's to count.
    bool is_valid;
    /// Nothing stands in its last segment's way.
    bool is_clear;
    /// Of the light's strength, what it would carry.
    float3 light;
    /// One for a distant light, else the length of the way.
    float span;
    /// Across the last segment, over that span.
    float2 miss;
    /// How that changes as `direction` turns.
    float2x2 miss_from_turn;
    /// Smaller turns are lost in the rounding of its positions, or of a normal map's filter.
    float blur;

    property bool is_near { get { return is_valid && is_clear && dot(miss, miss) < widest_window * widest_window; } }

    /// The size of a turn at the receiver and of what it does at the light, squared.
    float square_size(float2 turn) {
        const float2 at_light = mul(miss_from_turn, turn);
        return dot(turn, turn) + dot(at_light, at_light);
    }

    /// Where `other` lies on the plane that touches the unit sphere at `direction`.
    float2 turn_to(float3 other) {
        const float3 local = Frame(direction).to_local(other);
        return local.xy / max(local.z, 1e-3);
    }

    /// Newton's step: the turn that would leave no miss.
    float2 correction() {
        const float2x2 slope = miss_from_turn;
        return mul(float2x2(-slope[1][1], slope[0][1], slope[1][0], -slope[0][0]), miss) / determinant(slope);
    }

    float3 turned_by(float2 turn) { return normalize(Frame(direction).to_world(float3(turn, 1.0))); }
}

/// A chain on its way: whoever traces `ray` tells it what that has met.
struct ChainWalk {
    Ray ray;
    Media media;
    Pencil pencil;
    Passage passage;
    /// A shadow ray could have come this far.
    bool is_admitted;
    uint segments;
    float travelled;
    float3 throughput;
    Steering steering;
    uint64_t plan;
    Chain chain;

    /// Every walk of one search has the same `seed`, and so sees the same holes in what is blended.
    __init(Side start, float3 direction, uint seed, Steering way, uint64_t planned) {
        ray = { start.place, direction, endless, seed | 1, false, start.media.material };
        media = start.media;
        pencil = Pencil(direction);
        passage = Passage(media);
        is_admitted = true;
        segments = 0;
        travelled = 0.0;
        throughput = 1.0;
        steering = way;
        plan = planned;
        chain = {};
        chain.direction = direction;
        chain.chance = 1.0;
        chain.blur = least_blur;
    }

    /// Returns whether `ray` goes on beyond the hit. If not, `chain` is complete.
    [mutating]
    bool passes(Hit hit, HardLight light, uint most_crossings, float random) {
        const Vertex vertex = find_vertex(ray, hit, media);
        end_before(vertex, light);
        const Swerves swerves = swerves_at(vertex, most_crossings);
        if (steering == Steering.first_try) {
            steering = Steering.straight_on;
            if (is_trapped(vertex, swerves)) {
                // Light that came from this direction would arrive so, were the surface flat.
                chain.direction = ray.direction = refract(ray.direction, vertex.shading_normal, vertex.eta);
                pencil = Pencil(ray.direction);
                return true;
            }
        }
        // At the edge of a cloud a ray can only go on, or end if it has come to the light.
        Swerve swerve = vertex.is_invisible() && !chain.is_clear ? Swerve.transmit : steer(swerves, random);
        swerve = vertex.is_invisible() && swerve != Swerve.none ? Swerve.transmit : swerve;
        if (swerve == Swerve.none) {
            return false;
        }
        chain.is_valid = false;
        if (max_channel(swerves.lobe(swerve).weight) == 0.0) {
            return false;
        }
        if (vertex.is_invisible()) {
            move_to(vertex, vertex.far);
        } else {
            take(swerve, swerves.lobe(swerve), hit, vertex);
        }
        return ++segments < most_free_crossings;
    }

    // The rest is internal.

    /// Completes `chain` as if this segment were its last.
    [mutating]
    void end_before(Vertex vertex, HardLight light) {
        const float3 offset = light.position - ray.origin.position;
        const float distance = dot(light.is_distant ? light.position : offset, ray.direction);
        const bool is_counted = is_admitted && passage.is_exact_for(light.is_distant);
        chain.is_valid = distance > 1e-10 && !is_counted;
        chain.is_clear = vertex.kind == VertexKind.miss ||
                         (!light.is_distant && distance > 0.0 && reach_short_of(ray.origin.position, distance) < vertex.distance);
        chain.light = throughput * (light.is_distant ? 1.0 : media.transmittance(max(distance, 0.0)) / media.radiance_gain);
        chain.span = light.is_distant ? 1.0 : travelled + max(distance, 1e-10);

        const Frame frame = Frame(ray.direction);
        const float2x3 across = float2x3(frame.tangent, frame.bitangent) / chain.span;
        const float2x3 spread = light.is_distant ? pencil.tilts : pencil.shifts + distance * pencil.tilts;
        chain.miss = -mul(across, light.is_distant ? light.position : offset);
        chain.miss_from_turn = mul(across, transpose(spread));
        chain.light *= light.strength_along(ray.direction, chain.span);
    }

    Swerves swerves_at(Vertex vertex, uint most_crossings) {
        const bool is_surface = vertex.kind == VertexKind.voxel || vertex.kind == VertexKind.triangle;
        Swerves swerves = Swerves();
        if (vertex.is_invisible()) {
            swerves.base.transmission.weight = 1.0;
        } else if (is_surface && vertex.may_be_smooth() && (vertex.material.flags & material_is_unlit) == 0 &&
                   chain.crossings < min(most_crossings, most_swerves)) {
            swerves = Swerves(vertex, ray.direction);
        }
        return swerves;
    }

    /// By total reflection, as under water when the light stands low.
    bool is_trapped(Vertex vertex, Swerves swerves) {
        return !chain.is_clear && vertex.eta < 1.0 && vertex.material.transmission > 0.0 &&
               max_channel(swerves.lobe(Swerve.transmit).weight) == 0.0 && max_channel(swerves.lobe(Swerve.reflect).weight) > 0.0;
    }

    [mutating]
    Swerve steer(Swerves swerves, float random) {
        const float4 weights = float4(float(chain.is_near), mean_channel(swerves.lobe(Swerve.transmit).weight),
                                      mean_channel(swerves.lobe(Swerve.reflect).weight),
                                      has_clearcoat ? mean_channel(swerves.lobe(Swerve.reflect_on_coat).weight) : 0.0);
        if (steering == Steering.straight_on) {
            return chain.is_clear || weights.y == 0.0 ? Swerve.none : Swerve.transmit;
        }
        if (steering == Steering.by_plan) {
            return Swerve(chain.crossings < most_swerves ? uint(plan >> (2 * chain.crossings)) & 3 : 0);
        }
        const float total = dot(weights, 1.0);
        const float mark = random * total;
        const uint picked = total > 0.0 ? uint(mark >= weights.x) + uint(mark >= weights.x + weights.y) +
                                              uint(has_clearcoat && mark >= weights.x + weights.y + weights.z) : 0;
        chain.chance *= weights[picked] / max(total, 1e-30);
        return Swerve(picked);
    }

    [mutating]
    void take(Swerve swerve, BsdfSample lobe, Hit hit, Vertex vertex) {
        chain.plan |= uint64_t(uint(swerve)) << (2 * chain.crossings);
        ++chain.crossings;
        is_admitted = is_admitted && lobe.transmitted && passage.admits(vertex, hit);
        throughput *= lobe.weight;

        const Ray arriving = ray;
        Side side = vertex.near;
        if (lobe.transmitted) {
            side = vertex.far;
        }
        move_to(vertex, side);
        pencil.swerve(arriving, hit, vertex, swerve, lobe.direction);
        ray.direction = lobe.direction;

        const float rounding = distance(vertex.near.place.position, vertex.far.place.position) + max_channel(abs(side.place.position)) * exp2(-21.0);
        const bool is_mapped = hit.is_triangle && (has_slot(vertex.material, slot_normal) || has_slot(vertex.material, slot_clearcoat_normal));
        chain.blur = is_mapped ? most_blur : clamp(rounding / max(travelled, 1e-20), chain.blur, most_blur);
    }

    [mutating]
    void move_to(Vertex vertex, Side side) {
        pencil.travel(ray.direction, vertex.distance, vertex.normal);
        throughput *= vertex.near.media.transmittance(vertex.distance);
        travelled += vertex.distance;
        media = side.media;
        ray = { side.place, ray.direction, endless, pcg_hash(ray.seed) | 1, false, media.material };
    }
}
