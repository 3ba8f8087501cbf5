#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

struct ProbeQuery {
    /// Three random numbers to sample with, or a direction to evaluate.
    float3 input;
    /// Of a light tree: the first emitter that the direction may meet.
    uint tag;
};

struct ProbeAnswer {
    float3 direction;
    /// A sample's weight, or a direction's value.
    float3 color;
    float pdf;
    /// Of a BSDF, `tag_` bits; of a light tree, the emitter.
    uint tag;
};

static const uint tag_transmitted = 1;
static const uint tag_only_delta = 2;
static const uint tag_transmits = 4;

struct Probe {
    Ptr<ProbeQuery> queries;
    Ptr<ProbeAnswer> answers;
    uint count;
    uint is_sampling;
};

/// BsdfInputs and a viewer, with the defaults left to the host.
struct BsdfCase {
    float3 base_color;
    float metallic;
    float roughness;
    float specular;
    float3 specular_color;
    float eta;
    float transmission;
    uint thin;
    float clearcoat;
    float clearcoat_roughness;
    float3 sheen_color;
    float sheen_roughness;
    float3 normal;
    float3 clearcoat_normal;
    float3 to_viewer;
};

/// Means of a BSDF's sample weights.
struct FurnaceResult {
    float3 albedo;
    /// Of delta samples that go through.
    float3 delta_transmitted;
    float3 straight_transmittance;
    /// Of every weight and PDF, so it is finite only if they all are.
    float3 plain_sum;
};

struct Furnace {
    Ptr<BsdfCase> cases;
    Ptr<FurnaceResult> results;
    uint count;
    uint samples;
};

struct PhaseCase {
    float3 to_viewer;
    float anisotropy;
};

/// An area emitter as the tests' own rays meet it.
struct TargetArea {
    float3 corner;
    float3 edge1;
    float3 edge2;
    float3 radiance;
    uint is_triangle;
    uint two_sided;
};

/// An emitter's surface id is its index, repeated in both halves.
struct LitPoint {
    Ptr<TargetArea> targets;
    float3 position;
    float3 normal;
    /// How many emitters a direction is tried against.
    uint target_count;
    uint unused;
};

LUXEL_SHARED_END
