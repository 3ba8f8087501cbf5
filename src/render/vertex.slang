// Turns a tracer's answer into all that shading needs.

import core.channels;
import render.media;
import render.ray_cone;
import render.view;
import shade.bsdf;
import surface.material;
import surface.textures;
import surface.triangle;
import surface.voxel_tree;
import trace.ray;

/// In the order of PixelSurface::Kind.
enum VertexKind {
    miss,
    ground,
    voxel,
    triangle,
    /// The ray starts inside an opaque voxel.
    buried,
}

/// A ray is given up after this many boundaries that do not count as bounces, so that no rounding
/// among overlapping grids can keep it going.
static const uint most_free_crossings = 4096;

/// A light has no size, but nothing searches for its caustics. So the texels that would be smooth are
/// just rough enough to aim at it.
[SpecializationConstant]
const bool roughens_stray_texels = false;

/// One side of a surface.
struct Side {
    Place place;
    Media media;
}

struct Vertex {
    VertexKind kind;
    float distance;
    /// The side that the ray came from, and the other.
    Side near;
    Side far;
    /// All three face the near side. The first is the geometry's own.
    float3 normal;
    float3 shading_normal;
    float3 clearcoat_normal;
    uint material_index;
    /// With textures multiplied in, and no emission where the ray sees none.
    Material material;
    /// The index of the far side over that of the near.
    float eta;
    /// The ray leaves a clear solid here, and meets no other material.
    bool is_exit;

    bool is_thin() { return has_meshes && kind == VertexKind.triangle && (material.flags & material_is_thin) != 0; }

    /// A boundary between voxels that does nothing to light, such as a cloud's.
    bool is_invisible() {
        return has_clear_voxels && kind == VertexKind.voxel && eta == 1.0 && material.transmission == 1.0 &&
               material.metallic == 0.0;
    }

    /// False only if it has no smooth lobe. Glass with an index near one is smooth at any roughness.
    bool may_be_smooth() { return is_smooth(material.roughness) || material.transmission + material.clearcoat > 0.0; }

    BsdfInputs bsdf_inputs(float3 to_viewer) {
        return { material.base_color, material.metallic, material.roughness, material.specular,
                 material.specular_color, eta, material.transmission, is_thin(), material.clearcoat,
                 material.clearcoat_roughness, material.sheen_color, material.sheen_roughness,
                 facing(shading_normal, to_viewer), facing(clearcoat_normal, to_viewer) };
    }

    /// Bends a shading normal until the viewer's mirror direction clears the geometry, so that no
    /// rim turns black. A matte surface needs only to face the viewer.
    float3 facing(float3 shading, float3 to_viewer) {
        if (!has_meshes || kind != VertexKind.triangle) {
            return normal;
        }
        const bool is_matte = material.metallic + material.specular + material.transmission + material.clearcoat == 0.0;
        const float3 mirrored = reflect(-to_viewer, shading);
        const float shortfall = min(0.02, 0.9 * dot(to_viewer, normal)) - dot(mirrored, normal);
        if (dot(shading, to_viewer) > 0.0 && (shortfall <= 0.0 || is_matte)) {
            return shading;
        }
        return normalize_or(to_viewer + normalize_or(mirrored + shortfall * normal, normal), normal);
    }
}

/// Where two clear solids touch, a ray leaves the one as it enters the other. The rays that follow
/// start clear of both surfaces.
void pass_contact(inout Vertex vertex, Ray ray, uint left) {
    const float3 gap = contact_margin(ray.origin, vertex.distance) * vertex.normal;
    vertex.near.place = vertex.near.place.moved(gap);
    vertex.far = { vertex.far.place.moved(-gap), vertex.near.media.leaving(left).entering(vertex.material_index) };
}

/// A face with its own material on both sides lies within the solid, and does nothing to light.
void refract_between_media(inout Vertex vertex) {
    vertex.eta = vertex.far.media.ior / vertex.near.media.ior;
    if (!is_lone_grid && vertex.near.media.material == vertex.material_index && vertex.far.media.material == vertex.material_index) {
        vertex.material.base_color = 1.0;
        vertex.material.transmission = 1.0;
        vertex.material.metallic = 0.0;
        vertex.material.clearcoat = 0.0;
        vertex.material.sheen_color = 0.0;
    }
}

Vertex voxel_vertex(Ray ray, Hit hit, Media media) {
    const Grid grid = load_grid(hit.owner);
    const GridRay local = GridRay.from(ray, hit.owner, grid);
    const int3 normal = face_normal(hit.face);
    Vertex vertex = {};
    vertex.kind = VertexKind.voxel;
    vertex.distance = local.distance_to_face(hit.cell, hit.face);
    vertex.normal = grid.normal_to_render(float3(normal));
    vertex.shading_normal = vertex.normal;

    // Rays leave from within the cell on their side, and so need no offset.
    const float3 offset = saturate(mad(local.direction, vertex.distance, local.origin.offset) + float3(local.origin.cell - hit.cell));
    const float side = float(hit.face % 2);
    vertex.near = { Place.in_grid(hit.owner, grid, { hit.cell + normal, select(normal != 0, float3(1.0 - side), offset) }), media };
    vertex.far = { Place.in_grid(hit.owner, grid, { hit.cell, select(normal != 0, float3(side), offset) }), media };

    if (!has_clear_voxels) {
        vertex.material_index = grid.filled_material(hit.cell);
        vertex.material = load_material(vertex.material_index);
        vertex.eta = vertex.material.ior / media.ior;
        return vertex;
    }
    // Only a collision in a cloud can round a ray into another material than it knows of.
    const uint before = is_lone_grid && !has_media ? media.material : grid.material_at(hit.cell + normal);
    const uint beyond = grid.material_at(hit.cell);
    vertex.is_exit = beyond == air;
    vertex.near.media = is_lone_grid ? Media(before) : media.including(before);
    vertex.far.media = is_lone_grid ? Media(beyond) : vertex.near.media.leaving(before).entering(beyond);
    vertex.material_index = beyond != air ? beyond : before;
    vertex.material = load_material(vertex.material_index);
    if (!is_lone_grid && hit.leaves_medium && !vertex.is_exit && vertex.material.transmission > 0.0) {
        pass_contact(vertex, ray, media.material);
    }
    refract_between_media(vertex);
    if (vertex.is_exit) {
        vertex.material.emission = 0.0;
    }
    return vertex;
}

/// What a triangle sends out through its clearcoat, by the formula of KHR_materials_clearcoat.
float3 coated_emission(Material material, float3 clearcoat_normal, float3 direction) {
    const float reflected = lerp(clearcoat_reflectance, 1.0, schlick_weight(abs(dot(clearcoat_normal, direction))));
    return has_clearcoat ? material.emission * (1.0 - material.clearcoat * reflected) : material.emission;
}

Vertex triangle_vertex(Ray ray, Hit hit, Media media, RayCone cone) {
    TrianglePoint point = TrianglePoint(hit.owner, hit.triangle, hit.coordinates);
    const TriangleGeometry geometry = point.geometry();
    const float3 front = normalize_or(geometry.normal, -ray.direction);
    const bool is_front = dot(front, ray.direction) <= 0.0;
    Vertex vertex = {};
    vertex.kind = VertexKind.triangle;
    vertex.distance = max(0.0, dot(geometry.position - ray.origin.position, ray.direction));
    vertex.normal = is_front ? front : -front;
    vertex.material_index = point.part.material;
    point.blur = cone.width_at(vertex.distance) / max(geometry.size * sqrt(abs(dot(front, ray.direction))), 1e-20);
    vertex.material = material_at(point);
    if (has_textures && roughens_stray_texels) {
        vertex.material.roughness = max(vertex.material.roughness, least_roughness);
        vertex.material.clearcoat_roughness = max(vertex.material.clearcoat_roughness, least_roughness);
    }
    if (!is_front && (vertex.material.flags & material_is_double_sided) == 0) {
        vertex.material.emission = 0.0;
    }

    const float3 smooth = point.smooth_normal(front);
    // Some files wind against their normals, so those go by where they point.
    const float facing = dot(smooth, vertex.normal) < 0.0 ? -1.0 : 1.0;
    vertex.shading_normal = facing * normal_at(point, vertex.material, slot_normal, vertex.material.normal_scale, smooth);
    vertex.clearcoat_normal = facing * normal_at(point, vertex.material, slot_clearcoat_normal, vertex.material.clearcoat_normal_scale, smooth);
    vertex.material.emission = coated_emission(vertex.material, vertex.clearcoat_normal, ray.direction);

    // A voxel that the triangle lies flat on rounds as if it were 64 cells away.
    const float clearance = dot(geometry.error, abs(front)) + (has_voxels ? surfaces.coarsest_cell * exp2(-15.0) : 0.0);
    vertex.near = { Place.at(geometry.position + clearance * vertex.normal), media };
    vertex.far = { Place.at(geometry.position - clearance * vertex.normal), media };
    vertex.eta = vertex.material.ior / media.ior;
    if (has_transmission && (point.part.flags & part_is_solid) != 0) {
        vertex.is_exit = !is_front;
        if (is_front && hit.leaves_medium) {
            pass_contact(vertex, ray, media.material);
        } else if (is_front) {
            // An open shell within a solid, as an eye is in a head, has no back by which to leave it.
            const bool is_lost = media.material == vertex.material_index && (point.part.flags & part_is_closed) == 0;
            vertex.far.media = media.entering(is_lost ? air : vertex.material_index);
        } else {
            vertex.near.media = media.including(vertex.material_index);
            vertex.far.media = media.leaving(vertex.material_index);
        }
        refract_between_media(vertex);
    }
    return vertex;
}

Vertex ground_vertex(Ray ray, Media media) {
    Vertex vertex = {};
    vertex.kind = VertexKind.ground;
    vertex.distance = distance_to_ground(ray);
    vertex.near = { place_on_ground(ray, vertex.distance), media };
    vertex.normal = float3(0.0, 1.0, 0.0);
    vertex.shading_normal = vertex.normal;
    vertex.material.base_color = view.ground_albedo;
    vertex.eta = 1.0;
    return vertex;
}

/// A clear solid that stands on the ground touches it, with no air between.
bool lies_under_ground(Ray ray, Vertex vertex) {
    const bool is_underside = has_transmission && vertex.is_exit && vertex.normal.y > 0.5;
    return height_over_ground(vertex.near.place) < (is_underside ? contact_margin(ray.origin, vertex.distance) : 0.0);
}

/// `media` are those that the ray started in.
Vertex find_vertex(Ray ray, Hit hit, Media media, RayCone cone = {}) {
    Vertex vertex = {};
    if (has_voxels && hit.face == face_buried) {
        vertex.kind = VertexKind.buried;
        return vertex;
    }
    if (hit.found) {
        if (hit.is_triangle) {
            vertex = triangle_vertex(ray, hit, media, cone);
        } else if (has_voxels) {
            vertex = voxel_vertex(ray, hit, media);
        }
    }
    if (meets_ground(ray.direction) && (!hit.found || lies_under_ground(ray, vertex))) {
        return ground_vertex(ray, media);
    }
    return vertex;
}
