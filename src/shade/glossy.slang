import shade.energy_tables;
import shade.fresnel;
import shade.ggx;
import shade.scattering;

/// What a viewer gets from opaque GGX facets, for any reflectance.
struct FacetAlbedo {
    /// If they reflect everything, once.
    float single;
    /// The mean of Schlick's weight over that light.
    float grazing_share;

    __init(float cosine, float roughness) {
        const float2 stored =
            is_smooth(roughness) ? float2(1.0, 0.0) : reflection_albedo(cosine, roughness);
        single = stored.x;
        grazing_share = saturate(stored.y + schlick_weight(cosine));
    }

    /// The factor that restores light which meets several facets (Turquin 2019).
    float3 compensation(float3 head_on) { return 1.0 + head_on * (1.0 / single - 1.0); }

    float3 of(GlossyLobe lobe) { return single * lerp(lobe.head_on, lobe.grazing, grazing_share); }
}

/// GGX reflection under Schlick's Fresnel term, which is linear: a metal and a dielectric of one
/// roughness add up to one lobe.
struct GlossyLobe {
    /// Reflectances, times the lobe's weight and compensation.
    float3 head_on;
    float3 grazing;
    float alpha;

    /// Adds `weight` of a material whose head-on reflectance is `color`, and returns its albedo.
    [mutating]
    float3 add(float weight, float3 color, FacetAlbedo albedo) {
        const float3 scale = weight * albedo.compensation(color);
        head_on += scale * color;
        grazing += scale;
        return albedo.of({ scale * color, scale, alpha });
    }

    float3 reflectance(float cosine) { return lerp(head_on, grazing, schlick_weight(cosine)); }

    BsdfValue evaluate(float3 normal, float3 to_viewer, float3 direction) {
        const Facet facet = Facet(alpha, normal, to_viewer, direction, 1.0);
        return { reflectance(facet.cosine) * facet.value, facet.pdf };
    }
}
