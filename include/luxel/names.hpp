#pragma once

#include "luxel/error.hpp"
#include "luxel/settings.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

// How scene files, options and reports spell each choice.
namespace luxel {

template <typename Value> struct Named {
    std::string_view name;
    Value value;
};

template <typename Value, std::size_t Count> using Names = std::array<Named<Value>, Count>;

template <typename Value, std::size_t Count>
[[nodiscard]] std::string_view name_of(Value value, const Names<Value, Count>& names) {
    return std::ranges::find(names, value, &Named<Value>::value)->name;
}

/// As in a|b|c.
template <typename Value, std::size_t Count>
[[nodiscard]] std::string list_names(const Names<Value, Count>& names) {
    std::string list;
    for (const Named<Value>& named : names) {
        list.append(list.empty() ? "" : "|").append(named.name);
    }
    return list;
}

/// Throws an InputError that lists the names.
template <typename Value, std::size_t Count>
[[nodiscard]] Value parse_name(std::string_view text, const Names<Value, Count>& names) {
    const auto found = std::ranges::find(names, text, &Named<Value>::name);
    if (found == names.end()) {
        throw InputError("'" + std::string(text) + "' is not one of " + list_names(names));
    }
    return found->value;
}

inline constexpr auto mode_names =
    std::to_array<Named<Mode>>({{"reference", Mode::reference}, {"realtime", Mode::realtime}});

inline constexpr auto denoiser_names = std::to_array<Named<Denoiser>>(
    {{"none", Denoiser::none}, {"native", Denoiser::native}, {"oidn", Denoiser::oidn}});

inline constexpr auto primary_names = std::to_array<Named<Primary>>(
    {{"auto", Primary::automatic}, {"ray", Primary::ray}, {"raster", Primary::raster}});

inline constexpr auto reuse_names = std::to_array<Named<Reuse>>({
    {"auto", Reuse::automatic},
    {"none", Reuse::none},
    {"direct", Reuse::direct},
    {"indirect", Reuse::indirect},
    {"all", Reuse::all},
});

inline constexpr auto sampler_names =
    std::to_array<Named<Sampler>>({{"sobol", Sampler::sobol}, {"pcg", Sampler::pcg}});

inline constexpr auto material_mode_names = std::to_array<Named<MaterialMode>>({
    {"full", MaterialMode::full},
    {"diffuse", MaterialMode::diffuse},
    {"white", MaterialMode::white},
});

inline constexpr auto glass_shadow_names = std::to_array<Named<GlassShadows>>(
    {{"exact", GlassShadows::exact}, {"straight", GlassShadows::straight}});

inline constexpr auto texture_filter_names = std::to_array<Named<TextureFilter>>(
    {{"none", TextureFilter::none}, {"ray-cone", TextureFilter::ray_cone}});

inline constexpr auto background_names = std::to_array<Named<Background>>({
    {"sky", Background::sky},
    {"transparent", Background::transparent},
    {"shadow-catcher", Background::shadow_catcher},
});

inline constexpr auto tone_map_names =
    std::to_array<Named<ToneMap>>({{"aces", ToneMap::aces}, {"agx", ToneMap::agx}});

inline constexpr auto projection_names = std::to_array<Named<Projection>>(
    {{"perspective", Projection::perspective}, {"orthographic", Projection::orthographic}});

} // namespace luxel
