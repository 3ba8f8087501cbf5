#include "luxel/render_choices.hpp"

#include "core/first_set.hpp"

namespace luxel {

RenderChoices RenderChoices::over(const RenderChoices& weaker) const {
    return {.size = first_set(size, weaker.size),
            .samples = first_set(samples, weaker.samples),
            .bounces = first_set(bounces, weaker.bounces),
            .smooth_bounces = first_set(smooth_bounces, weaker.smooth_bounces),
            .seed = first_set(seed, weaker.seed),
            .sampler = first_set(sampler, weaker.sampler),
            .roulette = first_set(roulette, weaker.roulette),
            .materials = first_set(materials, weaker.materials),
            .glass_shadows = first_set(glass_shadows, weaker.glass_shadows),
            .texture_filter = first_set(texture_filter, weaker.texture_filter),
            .firefly_clamp = first_set(firefly_clamp, weaker.firefly_clamp),
            .background = first_set(background, weaker.background),
            .noise = first_set(noise, weaker.noise),
            .mode = first_set(mode, weaker.mode),
            .frames = first_set(frames, weaker.frames),
            .denoiser = first_set(denoiser, weaker.denoiser),
            .primary = first_set(primary, weaker.primary),
            .anti_aliasing = first_set(anti_aliasing, weaker.anti_aliasing),
            .reuse = first_set(reuse, weaker.reuse),
            .exposure = first_set(exposure, weaker.exposure),
            .tone_map = first_set(tone_map, weaker.tone_map)};
}

RenderSettings RenderChoices::settings() const {
    const RenderSettings usual = with_profile({}, mode.value_or(Mode::reference));
    return {.width = size ? size->x : usual.width,
            .height = size ? size->y : usual.height,
            .bounces = bounces.value_or(usual.bounces),
            // A count of bounces that is asked for is the whole count.
            .smooth_bounces = smooth_bounces.value_or(bounces ? 0 : usual.smooth_bounces),
            .seed = seed.value_or(usual.seed),
            .sampler = sampler.value_or(usual.sampler),
            .roulette = roulette.value_or(usual.roulette),
            .materials = materials.value_or(usual.materials),
            .glass_shadows = glass_shadows.value_or(usual.glass_shadows),
            .texture_filter = texture_filter.value_or(usual.texture_filter),
            .firefly_clamp = firefly_clamp,
            .background = background.value_or(usual.background),
            .noise = noise,
            .mode = usual.mode,
            .denoiser = denoiser.value_or(usual.denoiser),
            .primary = primary.value_or(usual.primary),
            .anti_aliasing = anti_aliasing.value_or(usual.anti_aliasing),
            .reuse = reuse.value_or(usual.reuse)};
}

} // namespace luxel
