import shade.directions;

#include "shade/distant_lights.h"

ConstantBuffer<DistantLights> distant_lights;

[SpecializationConstant]
const bool sun_has_disc = true;

struct LightSample {
    float3 direction;
    /// Radiance over the PDF; zero if the light gives no sample.
    float3 weight;
    /// Zero for a light that only its own samples can find.
    float pdf;
}

struct LightValue {
    float3 radiance;
    /// With which `sample` would have chosen the direction.
    float pdf;
}

/// A light beyond all geometry.
interface IDistantLight {
    LightSample sample(float2 random);
    LightValue evaluate(float3 direction);
}

extension SunDisc : IDistantLight {
    /// With the same irradiance, and a disc at least this large.
    SunDisc widened(float least_versine) {
        const bool grows = least_versine > versine;
        return { direction, grows ? least_versine : versine, weight, grows ? pdf * versine / least_versine : pdf };
    }

    LightSample sample(float2 random) {
        if (!sun_has_disc) {
            return { direction, weight, 0.0 };
        }
        return { Frame(direction).to_world(cone_direction(random, versine)), weight, pdf };
    }

    LightValue evaluate(float3 towards) {
        // The chord resolves small discs, where a cosine would round to one.
        const float3 chord = towards - direction;
        if (sun_has_disc && dot(chord, chord) <= 2.0 * versine) {
            return { weight * pdf, pdf };
        }
        return { float3(0.0), 0.0 };
    }
}

/// So smooth that a surface's own samples follow it better than any of its own would.
extension GradientSky : IDistantLight {
    LightSample sample(float2 random) { return { sun_direction, float3(0.0), 0.0 }; }

    LightValue evaluate(float3 towards) {
        const float haze = fourth_power(1.0 - abs(towards.y));
        const float nearness = max(0.0, dot(towards, sun_direction));
        const float halo = fourth_power(nearness * nearness) * (0.25 + 0.75 * haze);
        return { zenith + (horizon - zenith) * haze + glow * halo, 0.0 };
    }
}

float fourth_power(float value) {
    return (value * value) * (value * value);
}
