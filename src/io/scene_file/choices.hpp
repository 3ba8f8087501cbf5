#pragma once

#include "core/light_limits.hpp"
#include "io/scene_file/field.hpp"
#include "luxel/names.hpp"
#include "luxel/render_choices.hpp"

namespace luxel::io::scene_file {

/// Calls `visit` with each key of "render", the member of a RenderChoices that holds it, and its
/// range or its names.
template <typename Choices, typename Visit>
void for_each_choice(Choices& choices, const Visit& visit) {
    visit("size", choices.size, Range{1.0, max_image_side});
    visit("spp", choices.samples, Range{.least = 1.0});
    visit("bounces", choices.bounces, Range{0.0, max_bounces});
    visit("smooth_bounces", choices.smooth_bounces, Range{0.0, max_bounces});
    visit("seed", choices.seed, not_negative);
    visit("sampler", choices.sampler, sampler_names);
    visit("roulette", choices.roulette, zero_to_one);
    visit("materials", choices.materials, material_mode_names);
    visit("glass_shadows", choices.glass_shadows, glass_shadow_names);
    visit("texture_filter", choices.texture_filter, texture_filter_names);
    visit("firefly_clamp", choices.firefly_clamp, Range{1e-30, brightest_light});
    visit("background", choices.background, background_names);
    visit("noise", choices.noise, Range{least_noise, 1.0});
    visit("mode", choices.mode, mode_names);
    visit("frames", choices.frames, Range{.least = 1.0});
    visit("denoise", choices.denoiser, denoiser_names);
    visit("primary", choices.primary, primary_names);
    visit("anti_aliasing", choices.anti_aliasing, zero_to_one);
    visit("reuse", choices.reuse, reuse_names);
    visit("exposure", choices.exposure, Range{-exposure_limit, exposure_limit});
    visit("tone_map", choices.tone_map, tone_map_names);
}

} // namespace luxel::io::scene_file
