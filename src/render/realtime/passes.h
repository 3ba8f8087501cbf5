#pragma once

#ifdef __cplusplus
#include "render/guides.h"
#include "render/path_counters.h"
#endif
#include "gpu/shader_types.h"

// What each pass of a realtime frame is given. Images run row by row from the top. g_buffer.slang
// and records.slang say how a pixel is packed.

LUXEL_SHARED_BEGIN

/// The order of luxel::Restart.
static const uint restart_start = 0;
static const uint restart_disocclusion = 1;
static const uint restart_depth = 2;
static const uint restart_normal = 3;
static const uint restart_surface = 4;
static const uint restart_edit = 5;
static const uint restart_cut = 6;
static const uint restart_none = 7;

/// A group of threads covers a tile of this many pixels.
static const uint tile_width = 16;
static const uint tile_height = 8;

/// After a change, the middle pixel of each square this wide is traced again, as a probe.
static const uint probe_spacing = 3;
/// A square of this many probes on a side shares one measure of change.
static const uint probes_in_a_patch = 4;

/// Pixels that a tracing pass visits: all of them, or the probes.
struct Lattice {
    uint2 size;
    uint spacing;
    uint frame;
    /// Where in its pixel each camera ray passes.
    float2 within_pixel;
    /// For the alpha test of camera rays. Zero is not random.
    uint alpha_seed;
    uint unused;
};

struct PrimaryPass {
    Ptr<uint4> hits;
    Lattice lattice;
    /// The hits are the rasteriser's, and only those that it has left open are traced.
    uint settles;
    uint unused;
};

/// What the lighting pass leaves for one signal. Probes write only their samples.
struct SignalImages {
    /// The first signal's hold each pixel's hit beforehand.
    Ptr<uint4> samples;
    Ptr<uint2> g_buffer;
    Ptr<uint2> emission;
    /// Only beside a specular signal.
    Ptr<uint> lobes;
};

struct LightingPass {
    Ptr<PathCounters> counters;
    SignalImages diffuse;
    SignalImages specular;
    /// For each probe, its pixel's diffuse Sample as it would be without reuse.
    Ptr<uint4> witnesses;
    Ptr<uint4> receivers;
    Ptr<uint4> direct_reservoirs;
    Ptr<uint4> indirect_reservoirs;
    Ptr<float3> layers;
    Lattice lattice;
    /// The sun's colour, with a mean of one.
    float3 sun_color;
    /// This launch's run of the lattice's places, which go tile by tile.
    uint first_place;
    uint end_place;
    uint unused;
};

struct ReusePass {
    Ptr<PathCounters> counters;
    /// The diffuse signal's, which gain the resampled light.
    Ptr<uint4> samples;
    Ptr<uint2> g_buffer;
    Ptr<uint4> receivers;
    Ptr<uint4> last_receivers;
    /// Each holds its pixel's own candidate, and is replaced.
    Ptr<uint4> reservoirs;
    Ptr<uint4> last_reservoirs;
    Ptr<float2> changes;
    /// From the last frame's render space to this one's.
    float3 origin_shift;
    uint restarts;
    uint patches_in_a_row;
    /// Differs with the frame and the kind of light.
    uint turn;
};

struct CountPass {
    Ptr<PathCounters> counters;
};

/// What one patch's probes have found.
struct Tally {
    /// The mean square of the shares by which noiseless light has changed. A thin shadow moves few
    /// probes, but far.
    float sharp_change;
    /// Sums over the probes.
    float ambient_change;
    float ambient;
    float ambient_squares;
};

struct ChangePass {
    /// Of each signal: the last frame's paths, and some of the same paths now.
    Ptr<uint4> samples;
    Ptr<uint4> witnesses;
    Ptr<uint4> probes;
    Ptr<uint4> specular_samples;
    Ptr<uint4> specular_probes;
    /// A Tally for each patch.
    Ptr<float4> tallies;
    /// For each patch, the share by which sharp light and ambient light have changed.
    Ptr<float2> changes;
    uint2 probe_count;
    uint2 patch_count;
    /// As in LightingPass, then and now.
    float3 last_sun_color;
    float3 sun_color;
    uint compares_specular;
    uint unused;
};

/// From view space now to view space in the last frame, by rows. View space is right, down and
/// forward.
struct Motion {
    float4 x;
    float4 y;
    float4 z;
};

struct InstanceMotion {
    Motion motion;
    /// From a world normal now to the same in the last frame, by rows.
    float3 normal_x;
    uint instance;
    float4 normal_y;
    float4 normal_z;
};

/// Where things were in the last frame.
struct Reprojection {
    /// Sorted by instance.
    Ptr<InstanceMotion> moved_instances;
    uint moved_count;
    uint camera_has_moved;
    /// Of all that has not moved.
    Motion camera_motion;
    /// The last frame's camera.
    float3 last_right;
    float3 last_down;
    float3 last_forward;
    float last_pixel_size;
    float2 within_pixel;
    float2 last_within_pixel;
    uint instance_shift;
    uint last_instance_shift;
};

struct TemporalPass {
    Ptr<uint4> samples;
    Ptr<uint2> g_buffer;
    Ptr<uint2> last_g_buffer;
    Ptr<uint4> last_light;
    Ptr<float2> changes;
    /// Surface ids under `brick_mask`, sorted.
    Ptr<uint64_t> edited_bricks;
    Ptr<uint4> light;
    Ptr<uint> motion;
    Ptr<uint> lobes;
    uint64_t brick_mask;
    uint edited_count;
    /// Why every pixel restarts, or `restart_none`.
    uint restart;
    /// Zero if nothing has changed.
    uint patches_in_a_row;
    uint frame;
};

struct FilterPass {
    Ptr<uint2> g_buffer;
    Ptr<uint> lobes;
    Ptr<uint4> source;
    Ptr<uint4> target;
    /// Pixels between taps.
    int step;
    /// Narrower penumbrae are left alone. It is the square root of a radius in pixels.
    float least_penumbra;
    /// Reuse makes a matte pixel's frames alike, so that their mean is noisier by this factor.
    float reuse_correlation;
    uint unused;
};

struct AntiAliasPass {
    Ptr<uint4> samples;
    Ptr<uint2> emission;
    Ptr<uint2> g_buffer;
    Ptr<uint4> light;
    Ptr<uint> motion;
    Ptr<float2> changes;
    Ptr<uint2> last_colors;
    Ptr<uint2> colors;
    Ptr<float3> layers;
    Ptr<float3> last_layer_means;
    Ptr<float3> layer_means;
    float3 sun_color;
    float2 within_pixel;
    uint restarts;
    /// Neither the camera nor any surface has moved or changed.
    uint is_still;
    uint patches_in_a_row;
    /// Whether a young pixel may borrow from its neighbours.
    uint interpolates;
    uint is_specular;
    uint unused;
    uint frame;
};

/// The view depth that guides give the sky: beyond any range that a denoiser works in.
static const float sky_depth = 1e9F;

/// Fills the guides of foreign_denoiser.hpp.
struct DenoiserGuidePass {
    SignalImages diffuse_signal;
    SignalImages specular_signal;
    Ptr<float4> noisy;
    Ptr<float4> diffuse;
    Ptr<float4> specular;
    Ptr<float4> emission;
    Ptr<float4> normal_roughness;
    Ptr<uint2> diffuse_albedo;
    Ptr<uint2> specular_albedo;
    Ptr<float> view_depth;
    Ptr<float> mirror_distance;
    Ptr<float2> motion;
    Ptr<uint> packed_normal;
    Lattice lattice;
    float3 sun_color;
    /// As the frame had them, which an edit since may have changed.
    uint has_specular;
    uint has_emission;
    uint unused;
};

/// What a ReadOutPass unpacks.
static const uint reads_color = 0;
static const uint reads_motion = 1;
static const uint reads_age = 2;
static const uint reads_restart = 3;
static const uint reads_foreign_color = 4;
static const uint reads_guide = 5;
static const uint reads_layer = 6;

struct ReadOutPass {
    Ptr<uint4> samples;
    Ptr<uint2> g_buffer;
    Ptr<uint4> light;
    Ptr<uint> motion;
    Ptr<uint2> colors;
    Ptr<uint2> specular_colors;
    Ptr<float4> foreign_colors;
    Ptr<float3> layer_means;
    /// The subject says which of these two is filled.
    Ptr<float3> values;
    Ptr<Guide> guides;
    /// A layer's index is added to `reads_layer`.
    uint subject;
    uint first_pixel;
    uint pixel_count;
    uint unused;
};

LUXEL_SHARED_END
