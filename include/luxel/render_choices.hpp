#pragma once

#include "luxel/settings.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>

namespace luxel {

/// Two to this power is still a float.
inline constexpr double exposure_limit = 127.0;

/// The settings that a scene file or a user has chosen. Whatever is unset is left to a default.
struct RenderChoices {
    std::optional<glm::uvec2> size;
    std::optional<std::uint32_t> samples;
    std::optional<std::uint32_t> bounces;
    std::optional<std::uint32_t> smooth_bounces;
    std::optional<std::uint32_t> seed;
    std::optional<Sampler> sampler;
    std::optional<bool> roulette;
    std::optional<MaterialMode> materials;
    std::optional<GlassShadows> glass_shadows;
    std::optional<TextureFilter> texture_filter;
    std::optional<float> firefly_clamp;
    std::optional<Background> background;
    std::optional<float> noise;
    std::optional<Mode> mode;
    /// The picture is that of the last of so many frames of the timeline.
    std::optional<std::uint32_t> frames;
    std::optional<Denoiser> denoiser;
    std::optional<Primary> primary;
    std::optional<bool> anti_aliasing;
    std::optional<Reuse> reuse;
    std::optional<float> exposure;
    std::optional<ToneMap> tone_map;

    /// These, and those of `weaker` where these are unset.
    [[nodiscard]] RenderChoices over(const RenderChoices& weaker) const;
    /// The default settings of the mode, changed as chosen.
    [[nodiscard]] RenderSettings settings() const;
};

} // namespace luxel
