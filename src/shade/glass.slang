import core.channels;
import shade.energy_tables;
import shade.fresnel;
import shade.ggx;
import shade.scattering;

/// What becomes of light at one facet.
struct GlassSplit {
    float3 reflected;
    float3 transmitted;

    float reflection_chance() {
        return mean_channel(reflected) / max(mean_channel(reflected + transmitted), 1e-30);
    }
}

/// Facets hardly bend light between indices that are alike.
bool is_smooth_glass(float roughness, float eta, bool thin) {
    return is_smooth(roughness) || (!thin && abs(log(eta)) < least_log_eta);
}

/// A dielectric boundary that reflects and transmits, under Fresnel's equations.
struct GlassLobe {
    /// Includes the compensation for multiple scattering.
    float weight;
    float3 tint;
    /// KHR_materials_specular: the reflectance is specular · (1 - openness · (1 - Fresnel's)).
    float specular;
    float3 openness;
    float eta;
    float alpha;
    /// Light leaves a thin wall as the mirror image of its reflection, so it is not bent.
    bool thin;

    /// Makes a smooth lobe rough, and restores the light that meets several facets.
    [mutating]
    void roughen(float roughness, float cosine) {
        if (is_smooth_glass(roughness, eta, thin)) {
            return;
        }
        alpha = ggx_alpha(roughness);
        float albedo = reflection_albedo(cosine, roughness).x;
        if (!thin) {
            // The reflectance is a blend of a mirror's, Fresnel's and none, and so is the albedo.
            const float2 stored = glass_albedo(cosine, roughness, eta);
            albedo = lerp(stored.y, lerp(albedo, stored.x, -max_channel(-openness)), specular);
        }
        weight /= max(albedo, 0.01);
    }

    GlassSplit split(float cosine) {
        const float fresnel = dielectric_reflectance(cosine, eta);
        const float3 reflected =
            fresnel < 1.0 ? specular * saturate(1.0 - openness * (1.0 - fresnel)) : 1.0;
        return { weight * reflected, weight * (1.0 - max_channel(reflected)) * tint };
    }

    float3 transmit(float3 normal, float3 to_viewer, float3 facet) {
        if (!thin) {
            return refract_direction(to_viewer, facet, eta);
        }
        return alpha == 0.0 ? -to_viewer : reflect(reflect_direction(to_viewer, facet), normal);
    }

    BsdfValue evaluate(float3 normal, float3 to_viewer, float3 direction) {
        const bool through = dot(normal, direction) < 0.0;
        const Facet facet = Facet(alpha, normal, to_viewer,
                                  through && thin ? reflect(direction, normal) : direction,
                                  through && !thin ? eta : 1.0);
        const GlassSplit light = split(saturate(facet.cosine));
        const float chance = light.reflection_chance();
        return { (through ? light.transmitted : light.reflected) * facet.value,
                 (through ? 1.0 - chance : chance) * facet.pdf };
    }
}
