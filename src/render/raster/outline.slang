// Bounds the pixels whose rays can meet a convex shape. Nothing is clipped and there is no near plane,
// so the shape may reach behind the eye or touch it.

import core.channels;
import render.raster.raster;

/// More than a rasteriser with the fewest sub-pixel bits that Vulkan allows moves a vertex.
static const float snapping_margin = 0.125;

/// Places on the screen are in pixels from its centre, where the pixels' rays pass.
struct Outline<let N : int> {
    /// The corners' places, homogeneous.
    float3 points[N];
    /// How far rounding may have moved a corner, or a ray near it, in metres.
    float slack;
    /// The depths that it lies between.
    float nearest;
    float furthest;

    /// `corners` are relative to the eye, and were worked out from lengths of up to `magnitude`.
    __init(float3 corners[N], float magnitude) {
        float largest = 0.0;
        nearest = endless;
        furthest = -endless;
        [ForceUnroll]
        for (int index = 0; index < N; ++index) {
            const float3 corner = corners[index];
            const float depth = dot(corner, view.forward);
            points[index] = float3(float2(dot(corner, view.right), dot(corner, view.down)) / view.pixel_size,
                                   is_orthographic() ? 1.0 : depth);
            largest = max(largest, max_channel(abs(corner)));
            nearest = min(nearest, depth);
            furthest = max(furthest, depth);
        }
        slack = (largest + magnitude + max_channel(abs(view.eye))) * exp2(-17.0);
        nearest -= slack;
        furthest += slack;
    }

    /// How far the screen goes along a unit `direction`, with room for any `within_pixel`.
    static float screen_reach(float2 direction) { return dot(abs(direction), 0.5 * float2(view.size)) + 1.0; }

    /// How far the shape goes on the screen along a unit `direction`. The corners before the eye give
    /// a plane through the eye, which bounds the shape unless a corner behind the eye is beyond it.
    float reach(float2 direction) {
        const float limit = screen_reach(direction);
        const float widening = slack * (1.0 / view.pixel_size + (is_orthographic() ? 0.0 : limit));
        float alongs[N];
        float found = -limit;
        [ForceUnroll]
        for (int index = 0; index < N; ++index) {
            alongs[index] = dot(points[index].xy, direction) + widening;
            found = is_before_eye(index) ? max(found, alongs[index] / points[index].z) : found;
        }
        found = min(found, limit);
        bool is_bounded = true;
        [ForceUnroll]
        for (int index = 0; index < N; ++index) {
            is_bounded &= is_before_eye(index) || alongs[index] <= found * points[index].z;
        }
        return is_bounded ? found : limit;
    }

    bool is_before_eye(int index) { return points[index].z > 1e-20; }

    bool misses_screen_along(float2 direction) { return reach(direction) <= -screen_reach(direction); }

    bool misses_screen() {
        return furthest < 0.0 || misses_screen_along(float2(1.0, 0.0)) || misses_screen_along(float2(-1.0, 0.0)) ||
               misses_screen_along(float2(0.0, 1.0)) || misses_screen_along(float2(0.0, -1.0));
    }

    /// The direction on the screen of a polygon's longest edge. Any other would only cover more pixels.
    float2 long_axis() {
        float2 axis = float2(1.0, 0.0);
        float longest = 1e-30;
        [ForceUnroll]
        for (int index = 0; index < N; ++index) {
            const float3 from = points[index];
            const float3 to = points[(index + 1) % N];
            const float2 edge = to.xy * from.z - from.xy * to.z;
            const float length = max(abs(edge.x), abs(edge.y));
            if (length > longest && length < endless) {
                longest = length;
                axis = edge;
            }
        }
        return normalize(axis / max(abs(axis.x), abs(axis.y)));
    }

    /// Corner 0 to 3 of a rectangle around a polygon, in normalised device coordinates. It has at most
    /// about twice the polygon's area, however thin that is.
    float2 cover_corner(uint corner) {
        const float2 axis = long_axis();
        const float2 along = (corner & 1) != 0 ? axis : -axis;
        const float2 across = (corner & 2) != 0 ? float2(-axis.y, axis.x) : float2(axis.y, -axis.x);
        const float2 place = along * (reach(along) + snapping_margin) + across * (reach(across) + snapping_margin);
        // Fragments are made at the pixels' centres.
        return (place + 0.5 - raster.within_pixel) * 2.0 / float2(view.size);
    }
}
