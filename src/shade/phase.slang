import shade.directions;
__exported import shade.scattering;

/// The phase function of Henyey and Greenstein (1941).
struct HenyeyGreenstein : IScatterer {
    /// The mean cosine of the deflection: above zero, light tends to keep its way.
    float anisotropy;
    float3 onwards;

    __init(float g, float3 to_viewer) {
        // At one it would be a delta.
        anisotropy = clamp(g, -0.99, 0.99);
        onwards = -to_viewer;
    }

    BsdfValue evaluate(float3 direction) {
        // Its square is 1 + g² - 2g cos θ, without that sum's cancellation.
        const float3 offset = direction - anisotropy * onwards;
        const float inverse = rsqrt(dot(offset, offset));
        const float density =
            (1.0 - anisotropy * anisotropy) / (4.0 * pi) * inverse * inverse * inverse;
        return { float3(density), density };
    }

    BsdfSample sample(float2 random, float lobe_random = 0.0) {
        // The usual inversion, rearranged so that it does not divide by g.
        const float g = anisotropy;
        const float even = 2.0 * random.x - 1.0;
        const float shifted = (even + g) / (1.0 + g * even);
        const float cosine = shifted + 0.5 * g * (1.0 - shifted * shifted);
        const float sine = sqrt(saturate(1.0 - cosine * cosine));
        const float3 direction =
            Frame(onwards).to_world(float3(sine * on_circle(random.y), cosine));
        return { direction, float3(1.0), evaluate(direction).pdf, false };
    }
}
