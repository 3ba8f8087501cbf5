// `eta` is the index of refraction beyond a surface over the index on the viewer's side, and
// `cosine` is that of the viewer's angle to the normal.

float head_on_reflectance(float eta) {
    const float amplitude = (eta - 1.0) / (eta + 1.0);
    return amplitude * amplitude;
}

/// How far Schlick's approximation has gone from the head-on reflectance to the grazing one.
float schlick_weight(float cosine) {
    const float rest = saturate(1.0 - cosine);
    return (rest * rest) * (rest * rest) * rest;
}

/// `eta` times the refracted ray's cosine; zero under total internal reflection.
float refracted_depth(float cosine, float eta) {
    return sqrt(max(0.0, (eta - 1.0) * (eta + 1.0) + cosine * cosine));
}

/// Fresnel's equations for unpolarised light.
float dielectric_reflectance(float cosine, float eta) {
    const float depth = refracted_depth(cosine, eta);
    if (depth == 0.0) {
        return 1.0;
    }
    const float2 near = cosine * float2(1.0, eta * eta);
    const float2 amplitudes = (near - depth) / (near + depth);
    return 0.5 * dot(amplitudes, amplitudes);
}

float3 reflect_direction(float3 to_viewer, float3 normal) {
    return reflect(-to_viewer, normal);
}

/// Snell's law, with `normal` on the viewer's side. Under total internal reflection the result
/// lies along the surface.
float3 refract_direction(float3 to_viewer, float3 normal, float eta) {
    const float cosine = dot(to_viewer, normal);
    return normalize((cosine - refracted_depth(cosine, eta)) * normal - to_viewer);
}
