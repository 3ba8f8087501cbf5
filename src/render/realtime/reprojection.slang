// Where a pixel's surface was in the last frame.

import render.realtime.g_buffer;
import render.realtime.pixels;
import surface.surfaces;
import surface.triangle;

ConstantBuffer<Reprojection> reprojection;

/// Returns whether it has moved.
bool find_motion(uint instance, out InstanceMotion found) {
    uint low = 0;
    for (uint count = reprojection.moved_count; count > 1; count -= count / 2) {
        low += reprojection.moved_instances[low + count / 2].instance <= instance ? count / 2 : 0;
    }
    found = {};
    if (reprojection.moved_count > 0) {
        found = load_record(reprojection.moved_instances + low);
    }
    return reprojection.moved_count > 0 && found.instance == instance;
}

struct Whereabouts {
    /// Of the very point, in pixels from the top left.
    float2 position;
    /// To there from where it is now.
    float2 motion;
    float depth;
    float3 normal;
    /// As it is now, which serves for a lone grid.
    uint packed_normal;

    __init(int2 pixel, Geometry geometry, uint instance) {
        const bool is_miss = geometry.reverse_z == 0.0;
        packed_normal = geometry.normal;
        normal = unpack_octahedral(packed_normal);

        const float2 now = float2(pixel) + reprojection.within_pixel;
        const float2 on_plane = (now - 0.5 * float2(view.size)) * view.pixel_size;
        const float own_depth = is_miss ? 1.0 : geometry.depth;
        const float4 point = float4(on_plane * (is_orthographic() ? 1.0 : own_depth), own_depth, is_miss ? 0.0 : 1.0);
        float3x4 to_last = float3x4(reprojection.camera_motion.x, reprojection.camera_motion.y, reprojection.camera_motion.z);
        InstanceMotion own;
        const bool has_moved = find_motion(instance, own);
        if (has_moved) {
            to_last = float3x4(own.motion.x, own.motion.y, own.motion.z);
            normal = normalize(mul(float3x3(own.normal_x, own.normal_y.xyz, own.normal_z.xyz), normal));
        }
        const float3 last = mul(to_last, point);
        depth = max(last.z, 1e-20);
        const bool stays = (reprojection.camera_has_moved == 0 && !has_moved) || (is_miss && is_orthographic());
        const float2 seen = last.xy / footprint_at(depth, reprojection.last_pixel_size) + 0.5 * float2(view.size);
        position = stays ? now : last.z > 0.0 ? clamp(seen, -6e4, 6e4) : -6e4;
        motion = position - now;
    }
}
