#pragma once

#include "luxel/renderer.hpp"

#include <algorithm>
#include <array>
#include <string_view>

/// How the command line and the reports spell each choice.
namespace luxel::cli {

template <typename Value> struct Named {
    std::string_view name;
    Value value;
};

template <typename Value, std::size_t Count> using Names = std::array<Named<Value>, Count>;

template <typename Value, std::size_t Count>
[[nodiscard]] std::string_view name_of(Value value, const Names<Value, Count>& names) {
    return std::ranges::find(names, value, &Named<Value>::value)->name;
}

inline constexpr auto switch_names = std::to_array<Named<bool>>({{"on", true}, {"off", false}});

inline constexpr auto tracer_names = std::to_array<Named<Tracer>>({
    {"auto", Tracer::automatic},
    {"compute", Tracer::compute},
    {"ray-query", Tracer::ray_query},
    {"rt-pipeline", Tracer::rt_pipeline},
});

inline constexpr auto merge_names =
    std::to_array<Named<Merge>>({{"none", Merge::none}, {"greedy", Merge::greedy}});

inline constexpr auto region_names = std::to_array<Named<Region>>({
    {"brick", Region::brick},
    {"2x2x2_bricks", Region::bricks_2x2x2},
    {"chunk", Region::chunk},
    {"2x2x2_chunks", Region::chunks_2x2x2},
});

inline constexpr auto sampler_names =
    std::to_array<Named<Sampler>>({{"sobol", Sampler::sobol}, {"pcg", Sampler::pcg}});

inline constexpr auto material_mode_names = std::to_array<Named<MaterialMode>>({
    {"full", MaterialMode::full},
    {"diffuse", MaterialMode::diffuse},
    {"white", MaterialMode::white},
});

inline constexpr auto tone_map_names =
    std::to_array<Named<ToneMap>>({{"aces", ToneMap::aces}, {"agx", ToneMap::agx}});

inline constexpr auto aov_names = std::to_array<Named<Aov>>({
    {"albedo", Aov::albedo},
    {"normal", Aov::normal},
    {"depth", Aov::depth},
    {"instance", Aov::instance},
    {"material", Aov::material},
    {"sun", Aov::sun},
    {"sky", Aov::sky},
    {"indirect", Aov::indirect},
});

inline constexpr auto device_kind_names = std::to_array<Named<DeviceKind>>({
    {"discrete", DeviceKind::discrete},
    {"integrated", DeviceKind::integrated},
    {"other", DeviceKind::other},
    {"cpu", DeviceKind::cpu},
});

inline constexpr auto projection_names = std::to_array<Named<Projection>>(
    {{"perspective", Projection::perspective}, {"orthographic", Projection::orthographic}});

} // namespace luxel::cli
