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
    std::optional<std::uint32_t> seed;
    std::optional<Sampler> sampler;
    std::optional<bool> roulette;
    std::optional<MaterialMode> materials;
    std::optional<GlassShadows> glass_shadows;
    std::optional<TextureFilter> texture_filter;
    std::optional<float> exposure;
    std::optional<ToneMap> tone_map;

    /// These, and those of `weaker` where these are unset.
    [[nodiscard]] RenderChoices over(const RenderChoices& weaker) const;
    /// Default settings, changed as chosen.
    [[nodiscard]] RenderSettings settings() const;
};

} // namespace luxel
