// Finds each surface in the last frame, and adds the new sample to its ambient light.

import render.realtime.g_buffer;
import render.realtime.pixels;
import render.realtime.records;
import surface.surfaces;
import surface.triangle;

ConstantBuffer<TemporalPass> temporal;

/// A surface that moves keeps no more frames than this, since it may be coming closer.
static const float moving_weight = 31.0;
/// The same for a finish that shows its surroundings.
static const float moving_mirror_weight = 3.0;
static const float least_facing = 0.8;

bool is_edited(uint2 surface) {
    const uint64_t brick = bit_cast<uint64_t>(surface) & temporal.brick_mask;
    uint low = 0;
    for (uint count = temporal.edited_count; count > 1; count -= count / 2) {
        low += temporal.edited_bricks[low + count / 2] <= brick ? count / 2 : 0;
    }
    return temporal.edited_count > 0 && (surface.x & face_none) < face_triangle && temporal.edited_bricks[low] == brick;
}

/// Returns whether it has moved.
bool find_motion(uint instance, out InstanceMotion found) {
    uint low = 0;
    for (uint count = temporal.moved_count; count > 1; count -= count / 2) {
        low += temporal.moved_instances[low + count / 2].instance <= instance ? count / 2 : 0;
    }
    found = {};
    if (temporal.moved_count > 0) {
        found = load_record(temporal.moved_instances + low);
    }
    return temporal.moved_count > 0 && found.instance == instance;
}

/// A pixel's surface as the last frame's camera saw it.
struct Trail {
    uint instance;
    uint finish;
    bool is_miss;
    /// From the pixel.
    float2 motion;
    /// Of the very point, in pixels from the top left.
    float2 position;
    float3 normal;
    uint packed_normal;
    Plane plane;
    /// How far from that plane a point may lie and still be on the surface.
    float tolerance;

    __init(int2 pixel, uint own_finish) {
        const GBuffer g_buffer = GBuffer(temporal.g_buffer);
        const Geometry geometry = g_buffer.geometry(index_of(pixel));
        instance = g_buffer.instance(index_of(pixel), temporal.instance_shift);
        finish = own_finish;
        is_miss = geometry.reverse_z == 0.0;
        normal = unpack_octahedral(geometry.normal);

        const float2 now = float2(pixel) + temporal.within_pixel;
        const float2 on_plane = (now - 0.5 * float2(view.size)) * view.pixel_size;
        const float depth = is_miss ? 1.0 : geometry.depth;
        const float4 point = float4(on_plane * (is_orthographic() ? 1.0 : depth), depth, is_miss ? 0.0 : 1.0);
        float3x4 to_last = float3x4(temporal.camera_motion.x, temporal.camera_motion.y, temporal.camera_motion.z);
        InstanceMotion own;
        const bool has_moved = find_motion(instance, own);
        packed_normal = geometry.normal;
        if (has_moved) {
            to_last = float3x4(own.motion.x, own.motion.y, own.motion.z);
            normal = normalize(mul(float3x3(own.normal_x, own.normal_y.xyz, own.normal_z.xyz), normal));
        }
        const float3 last = mul(to_last, point);
        const float footprint = footprint_at(max(last.z, 1e-20), temporal.last_pixel_size);
        const bool stays = (temporal.camera_has_moved == 0 && !has_moved) || (is_miss && is_orthographic());
        position = stays ? now : last.z > 0.0 ? clamp(last.xy / footprint + 0.5 * float2(view.size), -6e4, 6e4) : -6e4;
        motion = position - now;

        const float3 seen_normal = mul(float3x3(temporal.last_right, temporal.last_down, temporal.last_forward), normal);
        plane = Plane(seen_normal, position, last.z, temporal.last_pixel_size);
        // A mesh's shading normal leans, which shows the more as its pixels lie further apart.
        const bool is_triangle = has_meshes && (g_buffer.surface(index_of(pixel)).x & face_none) == face_triangle;
        tolerance = footprint * (is_triangle ? 0.5 + 0.5 / max(abs(plane.along), 0.05) : 0.3) + last.z * exp2(-18.0);
    }

    /// Why the last frame's `tap` is not this surface, or `restart_none`.
    uint mismatch(int2 tap, out Light light) {
        const GBuffer g_buffer = GBuffer(temporal.last_g_buffer);
        const uint index = index_of(nearest_in_picture(tap));
        const Geometry geometry = g_buffer.geometry(index);
        light = Light.load(temporal.last_light + index);
        if (!is_in_picture(tap)) {
            return restart_disocclusion;
        }
        if (is_miss || geometry.reverse_z == 0.0) {
            return !is_miss ? restart_depth : geometry.reverse_z == 0.0 ? restart_none : restart_disocclusion;
        }
        const float height = plane.height_of(float2(tap) + temporal.last_within_pixel - position, geometry.depth);
        if (!(abs(height) <= tolerance)) {
            return height * plane.along < 0.0 ? restart_disocclusion : restart_depth;
        }
        if (facing(normal, packed_normal, geometry.normal) < least_facing) {
            return restart_normal;
        }
        const bool is_other = light.lighting.finish != finish ||
                              (!is_lone_grid && g_buffer.instance(index, temporal.last_instance_shift) != instance);
        return is_other ? restart_surface : restart_none;
    }
}

/// Of the last frame's pixels that show the same surface, the one whose light was gathered nearest.
/// A blend of several would blur a little more in each frame, so the error of place is carried along
/// instead.
struct History {
    Light light;
    float square_distance;

    property bool is_found { get { return square_distance < 1e30; } }

    [mutating]
    void consider(Trail trail, int2 tap, float2 centre) {
        Light other;
        const bool matches = trail.mismatch(tap, other) == restart_none;
        other.drift += float2(tap) - centre;
        // A young pixel must be much the nearer.
        const float own_distance = dot(other.drift, other.drift) + 1.0 / other.weight;
        if (matches && own_distance < square_distance) {
            light = other;
            square_distance = own_distance;
        }
    }

    __init(Trail trail, float2 centre) {
        light = {};
        square_distance = 1e30;
        const int2 corner = int2(floor(centre));
        consider(trail, corner, centre);
        if (any(trail.motion != 0.0)) {
            consider(trail, corner + int2(1, 0), centre);
            consider(trail, corner + int2(0, 1), centre);
            consider(trail, corner + int2(1, 1), centre);
        }
        // At an edge, the last frame's ray may just have fallen on the other side.
        if (!is_found) {
            for (int tap = 0; tap < 9; ++tap) {
                consider(trail, int2(round(centre)) + int2(tap % 3, tap / 3) - 1, centre);
            }
        }
    }
}

/// The light before this frame. At a restart it has no weight and no age.
Light recall(int2 pixel, Trail trail) {
    Light light = {};
    light.restart = temporal.restart;
    if (light.restart == restart_none && is_edited(GBuffer(temporal.g_buffer).surface(index_of(pixel)))) {
        light.restart = restart_edit;
    }
    if (light.restart != restart_none) {
        return light;
    }
    const float2 centre = float2(pixel) + trail.motion;
    const History history = History(trail, centre);
    if (!history.is_found) {
        Light other;
        light.restart = trail.mismatch(int2(round(centre)), other);
        return light;
    }
    light = history.light;
    if (any(trail.motion != 0.0)) {
        light.weight = min(light.weight, trail.finish >= finish_metal ? moving_mirror_weight : moving_weight);
    }
    if (temporal.patches_in_a_row != 0) {
        light.weight = min(light.weight, floor(frames_after_change(temporal.changes[patch_at(centre, temporal.patches_in_a_row)].y)));
    }
    return light;
}

[shader("compute")]
[numthreads(tile_size, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    int2 pixel;
    if (is_phantom(thread_index(id), temporal.frame) || !find_place(thread_index(id), view.size, pixel)) {
        return;
    }
    const uint index = index_of(pixel);
    if (index == 0) {
        close_counters(temporal.counters);
    }
    const Lighting fresh = Sample.load(temporal.samples + index).lighting;
    const Trail trail = Trail(pixel, fresh.finish);
    temporal.motion[index] = pack_motion(trail.motion);

    const Light before = recall(pixel, trail);
    Light light = { fresh, 0.0, min(before.weight + 1.0, Light.most_weight), min(before.age + 1, Light.most_age), before.restart, float2(0.0) };
    if (fresh.finish != finish_none) {
        const float share = 1.0 / light.weight;
        light.drift = (1.0 - share) * before.drift;
        light.lighting.ambient = (1.0 - share) * before.lighting.ambient + share * fresh.ambient;
        // With no history, this is the sample's own square: a bound that needs no neighbours.
        const float surprise = brightness(fresh.ambient) - (1.0 - share) * brightness(before.lighting.ambient);
        light.variance = lerp(before.variance, surprise * surprise, share);
    }
    light.store(temporal.light + index, dither_for(index, temporal.frame));
}
