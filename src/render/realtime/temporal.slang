// Finds each surface in the last frame, and adds the new sample to its ambient light.

import render.realtime.g_buffer;
import render.realtime.pixels;
import render.realtime.records;
import render.realtime.reprojection;
import shade.ggx;
import surface.surfaces;
import surface.triangle;

ConstantBuffer<TemporalPass> temporal;

/// A surface that moves keeps no more frames than this, since it may be coming closer.
static const float moving_weight = 31.0;
/// And no fewer than this where its reflection slides over it.
static const float sliding_weight = 3.0;
/// A smoother surface's colours move with its reflection, and a rougher one's with its texture.
static const float mirror_roughness = 0.15;

bool is_edited(uint2 surface) {
    const uint64_t brick = join_halves(surface) & temporal.brick_mask;
    uint low = 0;
    for (uint count = temporal.edited_count; count > 1; count -= count / 2) {
        low += temporal.edited_bricks[low + count / 2] <= brick ? count / 2 : 0;
    }
    return temporal.edited_count > 0 && (surface.x & face_none) < face_triangle && temporal.edited_bricks[low] == brick;
}

/// A pixel's surface as the last frame's camera saw it.
struct Trail {
    uint instance;
    uint finish;
    bool is_miss;
    Whereabouts last;
    Plane plane;
    /// How far from that plane a point may lie and still be on the surface.
    float tolerance;
    float least_facing;

    __init(int2 pixel, uint own_finish) {
        const GBuffer g_buffer = GBuffer(temporal.g_buffer);
        const Geometry geometry = g_buffer.geometry(index_of(pixel));
        instance = g_buffer.instance(index_of(pixel), reprojection.instance_shift);
        finish = own_finish;
        is_miss = geometry.reverse_z == 0.0;
        last = Whereabouts(pixel, geometry, instance);
        least_facing = 0.8;

        const float3 seen_normal = mul(float3x3(reprojection.last_right, reprojection.last_down, reprojection.last_forward), last.normal);
        plane = Plane(seen_normal, last.position, last.depth, reprojection.last_pixel_size);
        // A mesh's shading normal leans, which shows the more as its pixels lie further apart.
        const bool is_triangle = has_meshes && (g_buffer.surface(index_of(pixel)).x & face_none) == face_triangle;
        const float pixels = is_triangle ? 0.5 + 0.5 / max(abs(plane.along), 0.05) : 0.3;
        tolerance = pixels * footprint_at(last.depth, reprojection.last_pixel_size) + last.depth * exp2(-18.0) + depth_doubt(last.depth, finish);
    }

    /// Why the last frame's `tap` is not this surface, or `restart_none`.
    uint mismatch(int2 tap, out uint4 words) {
        const GBuffer g_buffer = GBuffer(temporal.last_g_buffer);
        const uint index = index_of(nearest_in_picture(tap));
        const Geometry geometry = g_buffer.geometry(index);
        words = loadAligned<16>(temporal.last_light + index);
        const bool is_other = !Lighting.has_finish(words, finish) ||
                              (!is_lone_grid && g_buffer.instance(index, reprojection.last_instance_shift) != instance);
        const float height = plane.height_of(float2(tap) + reprojection.last_within_pixel - last.position, geometry.depth);
        // Later reasons win. Without branches, the loads of several taps overlap.
        uint reason = select(is_other, restart_surface, restart_none);
        reason = select(facing(last.normal, last.packed_normal, geometry.normal) < least_facing, restart_normal, reason);
        reason = select(abs(height) <= tolerance, reason, select(height * plane.along < 0.0, restart_disocclusion, restart_depth));
        reason = select(geometry.reverse_z == 0.0, select(is_miss, restart_none, restart_depth), select(is_miss, restart_disocclusion, reason));
        return select(is_in_picture(tap), reason, restart_disocclusion);
    }
}

/// Of the last frame's pixels that show the same surface, the one whose light was gathered nearest.
/// A blend of several would blur a little more in each frame, so the error of place is carried along
/// instead.
struct History {
    uint4 words;
    /// From the pixel to that one.
    float2 offset;
    float square_distance;

    property bool is_found { get { return square_distance < 1e30; } }

    Light light() {
        Light found = Light.unpack(words);
        found.drift += offset;
        return found;
    }

    [mutating]
    void consider(Trail trail, int2 tap, float2 centre) {
        History other = this;
        const bool matches = trail.mismatch(tap, other.words) == restart_none;
        other.offset = float2(tap) - centre;
        const Light light = other.light();
        // A young pixel must be much the nearer.
        other.square_distance = dot(light.drift, light.drift) + 1.0 / light.weight;
        const bool is_better = matches & (other.square_distance < square_distance);
        words = select(is_better, other.words, words);
        offset = select(is_better, other.offset, offset);
        square_distance = select(is_better, other.square_distance, square_distance);
    }

    __init(Trail trail, float2 centre) {
        words = 0;
        offset = 0.0;
        square_distance = 1e30;
        const int2 corner = int2(floor(centre));
        consider(trail, corner, centre);
        if (any(centre != float2(corner))) {
            consider(trail, corner + int2(1, 0), centre);
            consider(trail, corner + int2(0, 1), centre);
            consider(trail, corner + int2(1, 1), centre);
        }
        // At an edge, the last frame's ray may just have fallen on the other side.
        if (!is_found) {
            for (int tap = 0; tap < 9; ++tap) {
                consider(trail, int2(round(centre)) + tap_offset(tap), centre);
            }
        }
    }
}

/// What a glossy surface reflects seems to lie behind it, and moves as if it did.
struct Reflection {
    float2 motion;
    float roughness;
    /// In pixels.
    float blur;

    __init(int2 pixel, Trail trail) {
        Geometry geometry = GBuffer(temporal.g_buffer).geometry(index_of(pixel));
        // The share of the whole way that lies beyond the surface. One ray's is too noisy.
        float2 sums = float2(0.005, 0.01);
        [ForceUnroll]
        for (int tap = 0; tap < 9; ++tap) {
            const float beyond = LobeShape(temporal.lobes, index_of(nearest_in_picture(pixel + tap_offset(tap)))).distance();
            sums += float2(beyond / (beyond + geometry.depth), float(beyond > 0.0));
        }
        const float share = min(sums.x / sums.y, 0.999);
        roughness = LobeShape(temporal.lobes, index_of(pixel)).roughness();
        blur = 2.0 * ggx_alpha(roughness) * share * geometry.depth / footprint_at(geometry.depth, view.pixel_size);
        // A wide lobe leans towards the normal, and so follows the viewer less.
        geometry.reverse_z *= 1.0 - share * (1.0 - roughness * roughness);
        motion = Whereabouts(pixel, geometry, trail.instance).motion;
    }
}

/// The light before this frame, and the motion of the pixel's colour. At a restart the light has no
/// weight and no age.
Light recall(int2 pixel, Trail trail, out float2 motion) {
    motion = trail.last.motion;
    float most_weight = any(motion != 0.0) ? moving_weight : Light.most_weight;
    float2 centre = float2(pixel) + motion;
    if (is_glossy(trail.finish)) {
        const Reflection reflection = Reflection(pixel, trail);
        LobeShape(temporal.lobes, index_of(pixel)).set_spread(reflection.roughness, reflection.blur);
        const float slide = distance(reflection.motion, motion);
        // A curved surface shows other things where the reflection was.
        Trail flat = trail;
        flat.least_facing = 0.999;
        uint4 other;
        if (slide > 0.0 && temporal.restart == restart_none && flat.mismatch(int2(round(float2(pixel) + reflection.motion)), other) == restart_none) {
            centre = float2(pixel) + reflection.motion;
            motion = reflection.roughness < mirror_roughness ? reflection.motion : motion;
            most_weight = moving_weight;
        } else if (slide > 0.0) {
            most_weight = clamp(floor(0.25 * reflection.blur / slide), sliding_weight, moving_weight);
        }
    }

    Light light = {};
    light.restart = temporal.restart;
    if (light.restart == restart_none && is_edited(GBuffer(temporal.g_buffer).surface(index_of(pixel)))) {
        light.restart = restart_edit;
    }
    if (light.restart != restart_none) {
        return light;
    }
    const History history = History(trail, centre);
    if (!history.is_found) {
        uint4 other;
        light.restart = trail.mismatch(int2(round(centre)), other);
        return light;
    }
    light = history.light();
    light.weight = min(light.weight, min(most_weight, ambient_frames(temporal.changes, temporal.patches_in_a_row, centre)));
    return light;
}

[shader("compute")]
[numthreads(tile_size, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    int2 pixel;
    if (is_phantom(thread_index(id), temporal.frame | reprojection.moved_count) || !find_place(thread_index(id), view.size, pixel)) {
        return;
    }
    const uint index = index_of(pixel);
    const Lighting fresh = Sample.load(temporal.samples + index).lighting;
    float2 motion;
    const Light before = recall(pixel, Trail(pixel, fresh.finish), motion);
    temporal.motion[index] = pack_motion(motion);

    Light light = { fresh, 0.0, min(before.weight + 1.0, Light.most_weight), min(before.age + 1, Light.most_age), before.restart, float2(0.0) };
    if (is_noisy(fresh.finish)) {
        const float share = 1.0 / light.weight;
        light.drift = (1.0 - share) * before.drift;
        light.lighting.ambient = (1.0 - share) * before.lighting.ambient + share * fresh.ambient;
        // With no history, this is the sample's own square: a bound that needs no neighbours.
        const float surprise = brightness(fresh.ambient) - (1.0 - share) * brightness(before.lighting.ambient);
        light.variance = lerp(before.variance, surprise * surprise, share);
    }
    light.store(temporal.light + index, dither_for(index, temporal.frame));
}
