// Fills the energy tables that are not null, one entry a thread, from the lobes' own code.

import gpu.launch;
import shade.directions;
import shade.energy_tables;
import shade.fresnel;
import shade.ggx;
import shade.sheen;

/// A rule for integrating over the unit square. Neighbouring Fibonacci numbers make it most even.
struct Lattice {
    uint count;
    uint stride;

    __init(float least_count) {
        uint2 pair = uint2(1, 1);
        while (float(pair.x) < least_count) {
            pair = uint2(pair.x + pair.y, pair.x);
        }
        count = pair.x;
        stride = pair.y;
    }

    /// A point and its weight. They crowd towards x = 1, where the rare steep facets and the
    /// grazing directions are, and cover half of the turn: the other half is its mirror image.
    float3 point(uint index) {
        const float2 place = (float2(index, index * stride % count) + 0.5) / float(count);
        return float3(1.0 - place.x * place.x, 0.5 * place.y, 2.0 * place.x / float(count));
    }
}

static const float albedo_points = 350.0;

float3 viewer_at(uint column, uint columns, float width) {
    const float cosine = clamp(cosine_at(float(column) / float(columns - 1), width), 1e-7, 1.0);
    return float3(sqrt(1.0 - cosine * cosine), 0.0, cosine);
}

/// The first row stands for the least roughness that is ever looked up.
float roughness_at(uint row, uint rows) {
    return max(float(row) / float(rows - 1), least_roughness);
}

/// `height` is negative for light that leaves on the wrong side.
float escaping_share(float alpha, float3 to_viewer, float height) {
    return height > 0.0 ? unshadowed_share(alpha, max(to_viewer.z, least_cosine), height) : 0.0;
}

float2 integrate_reflection(uint column, uint row) {
    const float alpha = ggx_alpha(roughness_at(row, albedo_roughnesses));
    const float3 to_viewer = viewer_at(column, albedo_angles, alpha);
    const Lattice lattice = Lattice(albedo_points);
    float2 sum = 0.0;
    for (uint index = 0; index < lattice.count; ++index) {
        const float3 point = lattice.point(index);
        const float3 facet = sample_visible_normal(alpha, to_viewer, point.xy);
        const float share = escaping_share(alpha, to_viewer, reflect_direction(to_viewer, facet).z);
        sum += point.z * share * float2(1.0, schlick_weight(dot(facet, to_viewer)));
    }
    return float2(sum.x, sum.y / sum.x - schlick_weight(to_viewer.z));
}

float integrate_sheen(uint column, uint row) {
    const float roughness = roughness_at(row, albedo_roughnesses);
    const float3 to_viewer = viewer_at(column, albedo_angles, roughness);
    const Lattice lattice = Lattice(albedo_points);
    float sum = 0.0;
    for (uint index = 0; index < lattice.count; ++index) {
        const float3 point = lattice.point(index);
        const float3 direction = cone_direction(point.xy, 1.0);
        sum += point.z * sheen_value(roughness, float3(0.0, 0.0, 1.0), to_viewer, direction);
    }
    return 2.0 * pi * sum * roughness;
}

float2 integrate_glass(uint column, uint row, uint slice) {
    const float alpha = ggx_alpha(roughness_at(row, glass_roughnesses));
    const float eta =
        eta_at(float(slice % glass_etas) / float(glass_etas - 1), slice >= glass_etas);
    const float3 to_viewer = viewer_at(column, glass_angles, alpha);
    // Total internal reflection has an edge, which tells once much of the light is masked.
    const Lattice lattice = Lattice(120.0 + (eta < 1.0 ? 3000.0 * alpha * alpha : 0.0));
    float2 sum = 0.0;
    for (uint index = 0; index < lattice.count; ++index) {
        const float3 point = lattice.point(index);
        const float3 facet = sample_visible_normal(alpha, to_viewer, point.xy);
        const float reflectance = dielectric_reflectance(dot(facet, to_viewer), eta);
        const float above = escaping_share(alpha, to_viewer, reflect_direction(to_viewer, facet).z);
        const float below =
            escaping_share(alpha, to_viewer, -refract_direction(to_viewer, facet, eta).z);
        sum += point.z * float2(lerp(below, above, reflectance), reflectance < 1.0 ? below : above);
    }
    return log2(max(sum, 1e-3));
}

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const uint entry = thread_index(id);
    if (entry < albedo_angles * albedo_roughnesses) {
        if (energy_tables.reflection != nullptr) {
            energy_tables.reflection[entry] =
                integrate_reflection(entry % albedo_angles, entry / albedo_angles);
        }
        if (energy_tables.sheen != nullptr) {
            energy_tables.sheen[entry] =
                integrate_sheen(entry % albedo_angles, entry / albedo_angles);
        }
    }
    const uint line = entry / glass_angles;
    if (energy_tables.glass != nullptr && entry < glass_entries) {
        energy_tables.glass[entry] = integrate_glass(entry % glass_angles, line % glass_roughnesses,
                                                     line / glass_roughnesses);
    }
}
