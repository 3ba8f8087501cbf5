// The GGX microfacet distribution with Smith's height-correlated masking (Heitz 2014).

import shade.directions;

#include "shade/roughness.h"

/// A viewer lower than this is treated as if at this height.
static const float least_cosine = 1e-4;

bool is_smooth(float roughness) {
    return roughness < least_roughness;
}

/// GGX's width, which is zero for a smooth surface.
float ggx_alpha(float roughness) {
    return is_smooth(roughness) ? 0.0 : roughness * roughness;
}

float viewer_cosine(float3 normal, float3 to_viewer) {
    return clamp(dot(normal, to_viewer), least_cosine, 1.0);
}

/// The cosine times 1 + 2Λ.
float stretched_length(float alpha, float cosine) {
    return sqrt(lerp(cosine * cosine, 1.0, alpha * alpha));
}

/// G2 / G1: the chance that a facet which the viewer sees is also seen from the light.
float unshadowed_share(float alpha, float view_cosine, float light_cosine) {
    const float view = stretched_length(alpha, view_cosine);
    const float light = stretched_length(alpha, light_cosine);
    return (view_cosine + view) * light_cosine / (view * light_cosine + light * view_cosine);
}

/// A facet's normal around +Z, in proportion to the area that the viewer sees of it (Dupuy and
/// Benyoub 2023).
float3 sample_visible_normal(float alpha, float3 to_viewer, float2 random) {
    const float3 view = normalize(float3(alpha * to_viewer.xy, max(to_viewer.z, least_cosine)));
    // A GPU's unit vector may be a little too long.
    const float3 on_cap = cone_direction(random, min(1.0 + view.z, 2.0));
    return normalize(float3(alpha * (on_cap.xy + view.xy), (1.0 - random.x) * (1.0 + view.z)));
}

/// The facet that joins the viewer to a direction.
struct Facet {
    /// Of the viewer's angle to it.
    float cosine;
    /// Of reaching the direction by way of a visible normal; zero if no facet joins them.
    float pdf;
    /// The BSDF times the cosine, but for the Fresnel factor.
    float value;

    /// By reflection if `eta` is one, else by refraction (Walter and others 2007).
    __init(float alpha, float3 normal, float3 to_viewer, float3 direction, float eta) {
        const float3 sum = to_viewer + eta * direction;
        const float inverse_length = rsqrt(max(dot(sum, sum), 1e-12));
        const float3 facet = sum * (eta > 1.0 ? -inverse_length : inverse_length);
        const float side = eta == 1.0 ? 1.0 : -1.0;
        const float light_cosine = side * dot(normal, direction);
        const float leaving = side * dot(facet, direction);
        const float height = dot(normal, facet);
        cosine = dot(facet, to_viewer);
        pdf = 0.0;
        value = 0.0;
        if (min(min(cosine, leaving), min(height, light_cosine)) > 1e-7) {
            // The cross product keeps the small sines that 1 - cos² would lose.
            const float3 tilt = cross(normal, facet);
            const float root = alpha / (dot(tilt, tilt) + alpha * alpha * height * height);
            const float view_cosine = viewer_cosine(normal, to_viewer);
            const float seen_area = 0.5 * (view_cosine + stretched_length(alpha, view_cosine));
            const float jacobian = leaving * (eta * inverse_length) * (eta * inverse_length);
            pdf = root * root * cosine * jacobian / (pi * seen_area);
            value = pdf * unshadowed_share(alpha, view_cosine, light_cosine);
        }
    }
}
