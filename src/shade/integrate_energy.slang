// Fills the energy tables that are not null, one entry a thread, from the lobes' own code.

import gpu.launch;
import shade.directions;
import shade.energy_tables;
import shade.fresnel;
import shade.ggx;
import shade.sheen;

// Neighbouring Fibonacci numbers make the most even lattice.
static const uint point_count = 233;
static const uint point_stride = 144;

/// A point of the unit square with its weight. They crowd towards x = 1, where the rare steep
/// facets and the grazing directions are, and cover half of the turn: the other is its mirror image.
float3 quadrature_point(uint index) {
    const float rest = (float(index) + 0.5) / float(point_count);
    const float turn = (float(index * point_stride % point_count) + 0.5) / float(point_count);
    return float3(1.0 - rest * rest, 0.5 * turn, 2.0 * rest / float(point_count));
}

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
    float2 sum = 0.0;
    for (uint index = 0; index < point_count; ++index) {
        const float3 point = quadrature_point(index);
        const float3 facet = sample_visible_normal(alpha, to_viewer, point.xy);
        const float share = escaping_share(alpha, to_viewer, reflect_direction(to_viewer, facet).z);
        sum += point.z * share * float2(1.0, schlick_weight(dot(facet, to_viewer)));
    }
    return float2(sum.x, sum.y / sum.x - schlick_weight(to_viewer.z));
}

float integrate_sheen(uint column, uint row) {
    const float roughness = roughness_at(row, albedo_roughnesses);
    const float3 to_viewer = viewer_at(column, albedo_angles, roughness);
    float sum = 0.0;
    for (uint index = 0; index < point_count; ++index) {
        const float3 point = quadrature_point(index);
        const float3 direction = cone_direction(point.xy, 1.0);
        sum += point.z * sheen_value(roughness, float3(0.0, 0.0, 1.0), to_viewer, direction);
    }
    return 2.0 * pi * sum * roughness;
}

float2 integrate_glass(uint column, uint row, uint slice) {
    const float alpha = ggx_alpha(roughness_at(row, glass_roughnesses));
    const float eta = eta_at(float(slice) / float(glass_etas - 1));
    const float3 to_viewer = viewer_at(column, glass_angles, alpha);
    float2 sum = 0.0;
    for (uint index = 0; index < point_count; ++index) {
        const float3 point = quadrature_point(index);
        const float3 facet = sample_visible_normal(alpha, to_viewer, point.xy);
        const float reflectance = dielectric_reflectance(dot(facet, to_viewer), eta);
        const float above = escaping_share(alpha, to_viewer, reflect_direction(to_viewer, facet).z);
        const float below = escaping_share(alpha, to_viewer, -refract_direction(to_viewer, facet, eta).z);
        sum += point.z * float2(lerp(below, above, reflectance), reflectance < 1.0 ? below : above);
    }
    return sum;
}

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const uint entry = thread_index(id);
    if (entry < albedo_angles * albedo_roughnesses) {
        if (energy_tables.reflection != nullptr) {
            energy_tables.reflection[entry] = integrate_reflection(entry % albedo_angles, entry / albedo_angles);
        }
        if (energy_tables.sheen != nullptr) {
            energy_tables.sheen[entry] = integrate_sheen(entry % albedo_angles, entry / albedo_angles);
        }
    }
    const uint line = entry / glass_angles;
    if (energy_tables.glass != nullptr && line < glass_roughnesses * glass_etas) {
        energy_tables.glass[entry] =
            integrate_glass(entry % glass_angles, line % glass_roughnesses, line / glass_roughnesses);
    }
}
