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

struct LightingPass {
    Ptr<PathCounters> counters;
    /// Each hit is replaced by its Sample.
    Ptr<uint4> samples;
    /// Probes leave these three alone.
    Ptr<uint2> g_buffer;
    Ptr<uint2> emission;
    Ptr<float3> layers;
    Lattice lattice;
    /// The sun's colour, with a mean of one.
    float3 sun_color;
    uint unused;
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
    Ptr<PathCounters> counters;
    /// The last frame's.
    Ptr<uint4> samples;
    Ptr<uint4> probes;
    /// A Tally for each patch.
    Ptr<float4> tallies;
    /// For each patch, the share by which sharp light and ambient light have changed.
    Ptr<float2> changes;
    uint2 probe_count;
    uint2 patch_count;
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

struct TemporalPass {
    Ptr<PathCounters> counters;
    Ptr<uint4> samples;
    Ptr<uint2> g_buffer;
    Ptr<uint2> last_g_buffer;
    Ptr<uint4> last_light;
    Ptr<float2> changes;
    /// Sorted by instance.
    Ptr<InstanceMotion> moved_instances;
    /// Surface ids under `brick_mask`, sorted.
    Ptr<uint64_t> edited_bricks;
    Ptr<uint4> light;
    Ptr<uint> motion;
    uint64_t brick_mask;
    uint moved_count;
    uint edited_count;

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

    /// Why every pixel restarts, or `restart_none`.
    uint restart;
    uint camera_has_moved;
    /// Zero if nothing has changed.
    uint patches_in_a_row;
    uint frame;
};

struct FilterPass {
    Ptr<uint2> g_buffer;
    Ptr<uint4> source;
    Ptr<uint4> target;
    /// Pixels between taps.
    int step;
    /// Narrower penumbrae are left alone. It is the square root of a radius in pixels.
    float least_penumbra;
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
    uint frame;
};

/// What a ReadOutPass unpacks.
static const uint reads_color = 0;
static const uint reads_motion = 1;
static const uint reads_age = 2;
static const uint reads_restart = 3;
static const uint reads_layer = 4;
static const uint reads_guide = 8;

struct ReadOutPass {
    Ptr<uint4> samples;
    Ptr<uint2> g_buffer;
    Ptr<uint4> light;
    Ptr<uint> motion;
    Ptr<uint2> colors;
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
