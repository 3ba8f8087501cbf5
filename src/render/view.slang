import trace.ray;

#include "render/view.h"

ConstantBuffer<View> view;

/// The ray through a point of the image, counted in pixels from the top left.
Ray camera_ray(uint2 pixel, float2 within_pixel) {
    const float2 from_centre = (float2(pixel) - 0.5 * float2(view.size)) + within_pixel;
    const float3 across = from_centre.x * view.right + from_centre.y * view.down;
    const GridPoint eye = { view.eye_cell, view.eye_offset };
    if (view.is_orthographic != 0) {
        return { moved(eye, across), view.forward };
    }
    return { eye, normalize(view.forward + across) };
}

bool meets_ground(float3 direction) {
    return view.has_ground != 0 && direction.y < 0.0;
}

float distance_to_ground(Ray ray) {
    const float height =
        float(ray.origin.cell.y - view.ground_cell) + (ray.origin.offset.y - view.ground_offset);
    return max(0.0, height) / max(-ray.direction.y, 1e-20);
}

GridPoint point_on_ground(Ray ray, float distance) {
    // Near the horizon the point is drawn in; the world is lost from sight there anyway.
    const float reach = 2.0 * furthest_ray_origin;
    GridPoint point = moved(ray.origin, ray.direction * min(distance, reach));
    point.cell = clamp(point.cell, -furthest_ray_origin, furthest_ray_origin);
    point.cell.y = view.ground_cell;
    point.offset.y = view.ground_offset;
    return point;
}
