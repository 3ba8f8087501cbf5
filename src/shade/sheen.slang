import shade.directions;

/// Below this, sheen is a rim too thin for its uniform samples to find.
static const float least_sheen_roughness = 0.1;

/// The "Charlie" distribution (Conty Estevez and Kulla 2017) with the visibility of Neubelt and
/// Pettineo (2013), times the cosine. Both directions are above the surface.
float sheen_value(float roughness, float3 normal, float3 to_viewer, float3 direction) {
    const float3 sum = to_viewer + direction;
    const float view = saturate(dot(normal, to_viewer));
    const float light = dot(normal, direction);
    const float squared_sine = 1.0 - (view + light) * (view + light) / max(dot(sum, sum), 1e-12);
    const float exponent = 1.0 / (roughness * roughness);
    const float fibres =
        (2.0 + exponent) * pow(max(squared_sine, 1e-12), 0.5 * exponent) / (2.0 * pi);
    return fibres * light / (4.0 * max(light + view - light * view, 1e-12));
}
