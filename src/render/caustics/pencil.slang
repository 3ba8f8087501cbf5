// A ray's differentials (Igehy 1999), carried across smooth surfaces.

import render.scatterer;
import render.vertex;
import shade.bsdf;
import shade.directions;
import surface.textures;
import surface.triangle;
import trace.ray;

/// What a ray does at a surface.
enum Swerve {
    none,
    transmit,
    reflect,
    /// Off a clearcoat that has a normal of its own.
    reflect_on_coat,
}

/// The smooth lobes of a vertex, by the swerve that each stands for.
struct Swerves {
    SmoothLobes base;
    BsdfSample coat;

    __init() {
        base = {};
        coat = {};
    }

    __init(Vertex vertex, float3 direction) {
        Scatterer scatterer = Scatterer(vertex, -direction);
        base = scatterer.bsdf.take_smooth_lobes();
        base = { scatterer.placed(base.reflection), scatterer.placed(base.transmission) };
        coat = {};
        if (has_clearcoat) {
            coat = scatterer.placed(scatterer.bsdf.take_smooth_lobes().reflection);
        }
    }

    BsdfSample lobe(Swerve swerve) {
        if (swerve == Swerve.transmit) {
            return base.transmission;
        }
        if (has_clearcoat && swerve == Swerve.reflect_on_coat) {
            return coat;
        }
        return base.reflection;
    }
}

/// How a vertex's normals change as it moves over its surface.
struct Curvature {
    /// Their dot products with a shift are the changes of the triangle's two coordinates.
    float2x3 coordinates_from_shift;
    /// Along each of those.
    float2x3 shading;
    float2x3 clearcoat;

    static Curvature at(Ray ray, Hit hit, Vertex vertex) {
        Curvature curvature = {};
        if (!hit.is_triangle) {
            return curvature;
        }
        const float step = step_at(hit, vertex.material);
        const float3 corner = TrianglePoint(hit.owner, hit.triangle, 0.0).geometry().position;
        float2x3 edges;
        for (int axis = 0; axis < 2; ++axis) {
            const float2 along = float2(1.0 - float(axis), float(axis));
            const Vertex beside = triangle_vertex(ray, Hit.on_triangle(hit.owner, hit.triangle, hit.coordinates + step * along), {}, {});
            edges[axis] = TrianglePoint(hit.owner, hit.triangle, along).geometry().position - corner;
            curvature.shading[axis] = (beside.shading_normal - vertex.shading_normal) / step;
            curvature.clearcoat[axis] = has_clearcoat ? (beside.clearcoat_normal - vertex.clearcoat_normal) / step : 0.0;
        }
        const float area = dot(cross(edges[0], edges[1]), vertex.normal);
        if (abs(area) > 1e-30) {
            curvature.coordinates_from_shift = float2x3(cross(edges[1], vertex.normal), cross(vertex.normal, edges[0])) / area;
        }
        return curvature;
    }

    /// A share of the triangle's edges that is well above rounding, and below a normal map's texel.
    static float step_at(Hit hit, Material material) {
        TrianglePoint whole = TrianglePoint(hit.owner, hit.triangle, hit.coordinates);
        whole.blur = 1.0;
        float parts = 128.0;
        for (uint slot = slot_normal; slot <= slot_clearcoat_normal; slot += slot_clearcoat_normal - slot_normal) {
            if (has_slot(material, slot)) {
                parts = max(parts, 4.0 * texture_use(material, slot).texels_across(whole.texture_coordinates()));
            }
        }
        return 1.0 / min(parts, exp2(20.0));
    }
}

/// How a ray's origin and direction change for each radian that it is turned by where it set out.
/// The rows are for turns towards the tangent and the bitangent of its first direction's Frame.
struct Pencil {
    float2x3 shifts;
    float2x3 tilts;

    __init(float3 direction) {
        const Frame frame = Frame(direction);
        shifts = 0.0;
        tilts = float2x3(frame.tangent, frame.bitangent);
    }

    /// To the plane with `normal`, which the ray meets after `distance`.
    [mutating]
    void travel(float3 direction, float distance, float3 normal) {
        const float3 slide = direction / -max(abs(dot(direction, normal)), least_cosine);
        for (int row = 0; row < 2; ++row) {
            const float3 shift = shifts[row] + distance * tilts[row];
            shifts[row] = shift - dot(shift, normal) * slide;
        }
    }

    /// The ray leaves `vertex` along `onwards`. Differences of the lobes' own code keep this true to
    /// whatever they do to a direction.
    [mutating]
    void swerve(Ray ray, Hit hit, Vertex vertex, Swerve swerve, float3 onwards) {
        const Curvature curvature = Curvature.at(ray, hit, vertex);
        for (int row = 0; row < 2; ++row) {
            const float2 along = mul(curvature.coordinates_from_shift, shifts[row]);
            const float3 lean = mul(along, curvature.shading);
            const float3 coat_lean = mul(along, curvature.clearcoat);
            const float step = exp2(-11.0) / max(length(tilts[row]) + length(lean) + length(coat_lean), 1e-12);
            Vertex beside = vertex;
            beside.shading_normal = normalize(vertex.shading_normal + step * lean);
            beside.clearcoat_normal = has_clearcoat ? normalize_or(vertex.clearcoat_normal + step * coat_lean, 0.0) : 0.0;
            const float3 direction = normalize(ray.direction + step * tilts[row]);
            tilts[row] = (Swerves(beside, direction).lobe(swerve).direction - onwards) / step;
        }
    }
}
