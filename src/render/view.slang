import core.hash;
import shade.directions;
import surface.voxel_tree;
import trace.ray;

#include "render/view.h"

ConstantBuffer<View> view;

/// A pinhole with perspective.
[SpecializationConstant]
const bool has_plain_camera = false;

[SpecializationConstant]
const bool may_start_in_voxels = true;

bool is_orthographic() {
    return !has_plain_camera && view.is_orthographic != 0;
}

bool has_lens() {
    return !has_plain_camera && view.aperture_radius > 0.0;
}

/// The ray through a point of the image, counted in pixels from the top left. `on_lens` lies within
/// the unit circle.
Ray camera_ray(uint2 pixel, float2 within_pixel, float2 on_lens, uint seed) {
    const float2 on_plane = ((float2(pixel) - 0.5 * float2(view.size)) + within_pixel) * view.pixel_size;
    const float2 lens = has_lens() ? on_lens * view.aperture_radius : 0.0;
    const float2 slope = (is_orthographic() ? 0.0 : on_plane) - (has_lens() ? lens / view.focus_distance : 0.0);
    Place origin = { is_lone_grid ? 0 : no_grid, { view.eye_cell, view.eye_offset }, view.eye };
    if (is_orthographic() || has_lens()) {
        const float2 shift = (is_orthographic() ? on_plane : 0.0) + lens;
        origin = origin.moved(shift.x * view.right + shift.y * view.down);
    }
    return { origin, normalize(view.forward + slope.x * view.right + slope.y * view.down), endless, seed, true };
}

/// For a camera ray's alpha test. A frame's seed of zero is not random.
uint camera_seed(uint2 pixel, uint frame_seed) {
    return frame_seed == 0 ? 0 : pcg_hash(pcg_hash(pixel.x | pixel.y << 16) + frame_seed) | 1;
}

/// The voxel in which a camera ray starts.
struct Surrounding {
    uint material;
    uint grid;
    int3 cell;

    property bool buries { get { return !is_clear(material); } }
    /// What the ray sets out through.
    property uint medium { get { return has_solid_meshes && material == air ? view.solid_at_eye : material; } }

    __init(Place origin) {
        material = air;
        grid = 0;
        cell = 0;
        for (uint rank = 0; has_voxels && may_start_in_voxels && rank < view.grid_count_at_eye && material == air; ++rank) {
            grid = view.grids_at_eye[rank];
            const Grid voxels = load_grid(grid);
            cell = origin.point_in(grid, voxels).cell;
            material = voxels.material_at(cell);
        }
    }
}

bool meets_ground(float3 direction) {
    return view.has_ground != 0 && direction.y < 0.0;
}

float height_over_ground(Place place) {
    if (is_lone_grid) {
        const float cells = float(place.point.cell.y - view.ground_cell) + (place.point.offset.y - view.ground_offset);
        return cells * surfaces.coarsest_cell;
    }
    return place.position.y - view.ground_height;
}

/// Near the horizon this is cut short; the world is lost from sight there anyway.
float distance_to_ground(Ray ray) {
    return min(max(0.0, height_over_ground(ray.origin)) / max(-ray.direction.y, 1e-20), 1e12);
}

Place place_on_ground(Ray ray, float distance) {
    Place place = ray.origin.moved(ray.direction * distance);
    place.point.cell.y = view.ground_cell;
    place.point.offset.y = view.ground_offset;
    // Clear of the undersides of what stands on it.
    place.stored_position.y = view.ground_height + (abs(view.ground_height) + 64.0 * surfaces.coarsest_cell) * exp2(-21.0);
    return place;
}
