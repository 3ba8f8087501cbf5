// glTF's material as a stack of lobes: clearcoat over sheen over a blend of metal, glass and
// plastic. Each layer passes on the light that it does not return to the viewer, so none is gained.
// docs/materials.md has the formulas.

import core.channels;
import shade.directions;
import shade.energy_tables;
import shade.glass;
import shade.glossy;
import shade.sheen;
__exported import shade.fresnel;
__exported import shade.ggx;
__exported import shade.scattering;

/// Metal, or a highlight on an opaque dielectric.
[SpecializationConstant]
const bool has_specular = true;
[SpecializationConstant]
const bool has_transmission = true;
[SpecializationConstant]
const bool has_rough_glass = true;
[SpecializationConstant]
const bool has_clearcoat = true;
[SpecializationConstant]
const bool has_sheen = true;

/// A material at one point. Factors span 0 to 1; only `specular_color` may be more.
struct BsdfInputs {
    float3 base_color;
    float metallic;
    float roughness;
    float specular;
    float3 specular_color;
    /// The index beyond the surface over the index on the viewer's side.
    float eta;
    float transmission;
    bool thin;
    float clearcoat;
    float clearcoat_roughness;
    float3 sheen_color;
    float sheen_roughness;
    /// Unit shading normals, on the viewer's side.
    float3 normal;
    float3 clearcoat_normal;
}

/// Of an index of 1.5.
static const float clearcoat_reflectance = 0.04;

enum Lobe {
    diffuse,
    sheen,
    glossy,
    clearcoat,
    glass,
}

/// What a surface's mirror-like lobes do to the viewer's ray. A weight is zero where there is none.
struct SmoothLobes {
    BsdfSample reflection;
    BsdfSample transmission;
}

/// Weights leave out the factor of 1 / eta² by which radiance changes across a boundary.
struct Bsdf : IScatterer {
    float3 to_viewer;
    float3 normal;
    float3 clearcoat_normal;

    float3 diffuse;
    float3 sheen;
    float sheen_roughness;
    GlossyLobe glossy;
    GlossyLobe clearcoat;
    GlassLobe glass;
    /// The albedo of the rough lobes but the diffuse one; a guess for rough glass.
    float3 gloss;

    /// With which each lobe is sampled: its share of the albedo.
    float diffuse_chance;
    float sheen_chance;
    float glossy_chance;
    float clearcoat_chance;
    float glass_chance;

    __init(BsdfInputs inputs, float3 towards_viewer) {
        to_viewer = towards_viewer;
        normal = inputs.normal;
        clearcoat_normal = inputs.clearcoat_normal;
        sheen = 0.0;
        sheen_roughness = max(inputs.sheen_roughness, least_sheen_roughness);
        glossy = { float3(0.0), float3(0.0), ggx_alpha(inputs.roughness) };
        clearcoat = { float3(0.0), float3(0.0), ggx_alpha(inputs.clearcoat_roughness) };
        glass = {};
        gloss = 0.0;
        sheen_chance = 0.0;
        glossy_chance = 0.0;
        clearcoat_chance = 0.0;
        glass_chance = 0.0;

        // The share of the viewer's light that the layers so far have left.
        float rest = 1.0;
        if (has_clearcoat && inputs.clearcoat > 0.0) {
            add_clearcoat(inputs, rest);
        }
        if (has_sheen && max_channel(inputs.sheen_color) > 0.0) {
            add_sheen(inputs, rest);
        }
        if (has_transmission && inputs.transmission > 0.0) {
            add_glass(inputs, rest);
        }
        if (has_specular && inputs.metallic + inputs.specular > 0.0) {
            add_glossy(inputs, rest);
        } else if (has_transmission) {
            rest *= 1.0 - inputs.transmission;
        }
        diffuse = rest * inputs.base_color;
        diffuse_chance = 1.0;
        if (has_lobes()) {
            diffuse_chance = mean_channel(diffuse);
            normalise_chances();
        }
    }

    BsdfValue evaluate(float3 direction) {
        const float cosine = dot(normal, direction);
        const float diffuse_pdf = max(cosine, 0.0) / pi;
        BsdfValue sum = { diffuse * diffuse_pdf, diffuse_chance * diffuse_pdf };
        if (has_sheen && sheen_chance > 0.0 && cosine > 0.0) {
            const float value = sheen_value(sheen_roughness, normal, to_viewer, direction);
            accumulate(sum, { sheen * value, 0.5 / pi }, sheen_chance);
        }
        if (has_rough_glossy()) {
            accumulate(sum, glossy.evaluate(normal, to_viewer, direction), glossy_chance);
        }
        if (has_rough_clearcoat() && cosine > 0.0) {
            accumulate(sum, clearcoat.evaluate(clearcoat_normal, to_viewer, direction),
                       clearcoat_chance);
        }
        if (transmits()) {
            accumulate(sum, glass.evaluate(normal, to_viewer, direction), glass_chance);
        }
        return sum;
    }

    BsdfSample sample(float2 random, float lobe_random) {
        if (!has_lobes()) {
            const float3 local = cosine_direction(random);
            return { Frame(normal).to_world(local), diffuse, local.z / pi, false };
        }
        bool is_delta;
        BsdfSample sample = sample_lobe(random, lobe_random, is_delta);
        if (!is_delta) {
            // Any rough lobe might have given this direction, unless it is on the wrong side.
            const BsdfValue all = evaluate(sample.direction);
            const bool is_valid = all.pdf > 1e-20 && sample.weight.x > 0.0;
            sample.weight = is_valid ? all.value / all.pdf : 0.0;
            sample.pdf = all.pdf;
        }
        return sample;
    }

    /// Then `evaluate` is zero everywhere, and there is no use in sampling lights.
    bool is_only_delta() {
        return has_lobes() && diffuse_chance + sheen_chance == 0.0 && !has_rough_glossy() &&
               !has_rough_clearcoat() && !transmits();
    }

    /// Whether `evaluate` takes light from behind the surface.
    bool transmits() { return has_transmission && has_rough_glass && glass_chance > 0.0 && glass.alpha > 0.0; }

    /// Leaves the rough lobes, and a smooth coat that would reflect elsewhere than what it covers.
    [mutating]
    SmoothLobes take_smooth_lobes() {
        const float cosine = viewer_cosine(normal, to_viewer);
        SmoothLobes lobes = {};
        lobes.reflection.direction = reflect_direction(to_viewer, normal);
        if (has_transmission && glass_chance > 0.0 && glass.alpha == 0.0) {
            const GlassSplit light = glass.split(cosine);
            lobes.reflection.weight = light.reflected;
            lobes.transmission = { glass.transmit(normal, to_viewer, normal), light.transmitted, 0.0, true };
            glass_chance = 0.0;
        }
        if (has_specular && glossy_chance > 0.0 && glossy.alpha == 0.0) {
            lobes.reflection.weight += glossy.reflectance(cosine);
            glossy_chance = 0.0;
        }
        if (has_clearcoat && clearcoat_chance > 0.0 && clearcoat.alpha == 0.0 &&
            (all(clearcoat_normal == normal) || max_channel(lobes.reflection.weight) == 0.0)) {
            lobes.reflection.direction = reflect_direction(to_viewer, clearcoat_normal);
            lobes.reflection.weight += clearcoat.reflectance(viewer_cosine(clearcoat_normal, to_viewer));
            clearcoat_chance = 0.0;
        } else if (has_clearcoat && clearcoat_chance > 0.0 && clearcoat.alpha == 0.0) {
            gloss += clearcoat.reflectance(viewer_cosine(clearcoat_normal, to_viewer));
        }
        lobes.reflection.weight *= float(dot(normal, lobes.reflection.direction) > 0.0);
        normalise_chances();
        return lobes;
    }

    /// Has the diffuse lobe take between `least` and one minus that of the samples.
    [mutating]
    void share_samples(float least) {
        const float others = sheen_chance + glossy_chance + clearcoat_chance + glass_chance;
        diffuse_chance = clamp(diffuse_chance, others * least / (1.0 - least), others * (1.0 - least) / least);
        normalise_chances();
    }

    static bool has_lobes() {
        return has_specular || has_transmission || has_clearcoat || has_sheen;
    }

    // The rest is internal.

    bool has_rough_glossy() { return has_specular && glossy_chance > 0.0 && glossy.alpha > 0.0; }

    bool has_rough_clearcoat() {
        return has_clearcoat && clearcoat_chance > 0.0 && clearcoat.alpha > 0.0;
    }

    static void accumulate(inout BsdfValue sum, BsdfValue lobe, float chance) {
        sum.value += lobe.value;
        sum.pdf += chance * lobe.pdf;
    }

    [mutating]
    void add_clearcoat(BsdfInputs inputs, inout float rest) {
        const FacetAlbedo facets =
            FacetAlbedo(viewer_cosine(clearcoat_normal, to_viewer), inputs.clearcoat_roughness);
        clearcoat_chance = clearcoat.add(inputs.clearcoat, clearcoat_reflectance, facets).x;
        gloss += clearcoat.alpha > 0.0 ? clearcoat_chance : 0.0;
        rest = saturate(1.0 - clearcoat_chance);
    }

    [mutating]
    void add_sheen(BsdfInputs inputs, inout float rest) {
        const float albedo = sheen_albedo(viewer_cosine(normal, to_viewer), sheen_roughness);
        sheen = rest * inputs.sheen_color / max(albedo, 1.0);
        sheen_chance = mean_channel(sheen) * albedo;
        gloss += sheen * albedo;
        rest = saturate(rest - max_channel(sheen) * albedo);
    }

    /// Leaves `rest` as it is, because metal takes its share of the whole.
    [mutating]
    void add_glass(BsdfInputs inputs, float rest) {
        glass_chance = rest * inputs.transmission * (has_specular ? 1.0 - inputs.metallic : 1.0);
        glass.weight = glass_chance;
        glass.tint = inputs.base_color;
        glass.specular = inputs.specular;
        glass.thin = inputs.thin;
        // A thin wall is the same from either side.
        glass.eta = inputs.thin ? max(inputs.eta, 1.0 / inputs.eta) : inputs.eta;
        const float head_on = head_on_reflectance(inputs.eta);
        glass.openness = saturate(1.0 - head_on * inputs.specular_color) / max(1.0 - head_on, 1e-6);
        if (has_rough_glass) {
            glass.roughen(inputs.roughness, viewer_cosine(normal, to_viewer));
        }
        gloss += glass.alpha > 0.0 ? glass_chance * lerp(glass.tint, 1.0, head_on) : 0.0;
    }

    [mutating]
    void add_glossy(BsdfInputs inputs, inout float rest) {
        const FacetAlbedo facets = FacetAlbedo(viewer_cosine(normal, to_viewer), inputs.roughness);
        const float3 metal = glossy.add(rest * inputs.metallic, inputs.base_color, facets);
        rest *= (1.0 - inputs.metallic) * (has_transmission ? 1.0 - inputs.transmission : 1.0);
        const float3 head_on = saturate(head_on_reflectance(inputs.eta) * inputs.specular_color);
        const float3 highlight = glossy.add(rest * inputs.specular, head_on, facets);
        rest = saturate(rest - max_channel(highlight));
        glossy_chance = mean_channel(metal + highlight);
        gloss += glossy.alpha > 0.0 ? metal + highlight : 0.0;
    }

    [mutating]
    void normalise_chances() {
        const float total =
            diffuse_chance + sheen_chance + glossy_chance + clearcoat_chance + glass_chance;
        const float scale = 1.0 / max(total, 1e-30);
        diffuse_chance *= scale;
        sheen_chance *= scale;
        glossy_chance *= scale;
        clearcoat_chance *= scale;
        glass_chance *= scale;
    }

    /// Glass comes first, so that `random` over its chance is uniform again.
    Lobe pick_lobe(float random) {
        float edge = glass_chance;
        if (has_transmission && random < edge) {
            return Lobe.glass;
        }
        edge += clearcoat_chance;
        if (has_clearcoat && random < edge) {
            return Lobe.clearcoat;
        }
        edge += glossy_chance;
        if (has_specular && random < edge) {
            return Lobe.glossy;
        }
        return has_sheen && random < edge + sheen_chance ? Lobe.sheen : Lobe.diffuse;
    }

    /// A delta lobe's sample is complete. Any other has only a direction, and a weight of one if
    /// that lies on the side that was meant. Lobes share steps, so that threads keep together.
    BsdfSample sample_lobe(float2 random, float lobe_random, out bool is_delta) {
        const Lobe lobe = pick_lobe(lobe_random);
        const float3 axis = lobe == Lobe.clearcoat ? clearcoat_normal : normal;
        const Frame frame = Frame(axis);
        is_delta = false;
        if (lobe == Lobe.diffuse || lobe == Lobe.sheen) {
            const float3 local =
                lobe == Lobe.sheen ? cone_direction(random, 1.0) : cosine_direction(random);
            return { frame.to_world(local), float3(1.0), 0.0, false };
        }

        const float alpha = lobe == Lobe.glass       ? glass.alpha
                            : lobe == Lobe.clearcoat ? clearcoat.alpha
                                                     : glossy.alpha;
        is_delta = alpha == 0.0;
        float3 facet = axis;
        if (!is_delta) {
            facet = frame.to_world(sample_visible_normal(alpha, frame.to_local(to_viewer), random));
        }
        const float cosine = viewer_cosine(facet, to_viewer);
        BsdfSample sample = { reflect_direction(to_viewer, facet), float3(1.0), 0.0, false };
        if (lobe == Lobe.glass) {
            const GlassSplit light = glass.split(cosine);
            const float chance = glass_chance * light.reflection_chance();
            sample.transmitted = lobe_random >= chance;
            sample.weight = sample.transmitted ? light.transmitted / (glass_chance - chance)
                                               : light.reflected / chance;
            if (sample.transmitted) {
                sample.direction = glass.transmit(normal, to_viewer, facet);
            }
        } else if (lobe == Lobe.clearcoat) {
            sample.weight = clearcoat.reflectance(cosine) / clearcoat_chance;
        } else {
            sample.weight = glossy.reflectance(cosine) / glossy_chance;
        }

        const float side = sample.transmitted ? -1.0 : 1.0;
        const bool leaves =
            min(side * dot(normal, sample.direction), side * dot(axis, sample.direction)) > 0.0;
        sample.weight = !leaves ? 0.0 : is_delta ? sample.weight : 1.0;
        return sample;
    }
}

/// The weight of the glass's transmission as if it were smooth, for a viewer at `cosine` to both
/// normals. Shadow rays that go straight through glass take this.
float3 straight_transmittance(BsdfInputs inputs, float cosine) {
    BsdfInputs smooth = inputs;
    smooth.roughness = 0.0;
    smooth.normal = float3(0.0, 0.0, 1.0);
    smooth.clearcoat_normal = smooth.normal;
    // Setting up the lobes reads nothing of the viewer but this cosine.
    const float3 to_viewer = float3(0.0, 0.0, cosine);
    return Bsdf(smooth, to_viewer).glass.split(viewer_cosine(smooth.normal, to_viewer)).transmitted;
}
