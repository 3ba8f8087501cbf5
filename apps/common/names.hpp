#pragma once

#include "cameras.hpp"
#include "luxel/names.hpp"
#include "luxel/renderer.hpp"

#include <array>

/// How the command line and the reports spell the choices that no scene file has.
namespace luxel::cli {

inline constexpr auto switch_names = std::to_array<Named<bool>>({{"on", true}, {"off", false}});

inline constexpr auto view_kind_names = std::to_array<Named<ViewKind>>({
    {"perspective", ViewKind::perspective},
    {"orthographic", ViewKind::orthographic},
    {"isometric", ViewKind::isometric},
});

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

inline constexpr auto aov_names = std::to_array<Named<Aov>>({
    {"albedo", Aov::albedo},
    {"normal", Aov::normal},
    {"depth", Aov::depth},
    {"instance", Aov::instance},
    {"material", Aov::material},
    {"sun", Aov::sun},
    {"sky", Aov::sky},
    {"indirect", Aov::indirect},
    {"alpha", Aov::alpha},
    {"samples", Aov::samples},
    {"motion", Aov::motion},
    {"age", Aov::age},
    {"restart", Aov::restart},
    {"noisy", Aov::noisy},
    {"diffuse", Aov::diffuse},
    {"diffuse_distance", Aov::diffuse_distance},
    {"specular", Aov::specular},
    {"specular_distance", Aov::specular_distance},
    {"mirror_distance", Aov::mirror_distance},
    {"emission", Aov::emission},
    {"diffuse_albedo", Aov::diffuse_albedo},
    {"specular_albedo", Aov::specular_albedo},
    {"view_depth", Aov::view_depth},
    {"shading_normal", Aov::shading_normal},
    {"roughness", Aov::roughness},
    {"packed_normal", Aov::packed_normal},
});

inline constexpr auto device_kind_names = std::to_array<Named<DeviceKind>>({
    {"discrete", DeviceKind::discrete},
    {"integrated", DeviceKind::integrated},
    {"other", DeviceKind::other},
    {"cpu", DeviceKind::cpu},
});

} // namespace luxel::cli
