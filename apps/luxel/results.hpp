#pragma once

#include "luxel/renderer.hpp"
#include "render_options.hpp"

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

/// What the commands measure, before it becomes text or JSON.
namespace luxel::cli {

struct RenderResult {
    DeviceInfo device;
    Tracer tracer = Tracer::compute;
    RenderSettings settings;
    /// Of a PNG.
    std::optional<float> exposure;
    RenderStats stats;
    MemoryUsage memory;
    double load_seconds = 0.0;
    /// From the start of the process until the first sample was done.
    double first_sample_seconds = 0.0;
    double render_seconds = 0.0;
};

struct Comparison {
    double bias = 0.0;
    double rel_mse = 0.0;
};

struct BenchMeasurement {
    /// Device time in each repeat, ascending.
    std::vector<double> repeats_ms_per_sample;
    /// Their median.
    double ms_per_sample = 0.0;
    double gigarays_per_second = 0.0;
    double build_seconds = 0.0;
    MemoryUsage memory;

    // These compare with the first row that was measured.

    /// Above 1 is faster.
    double relative_speed = 1.0;
    double bias = 0.0;
    /// The share of pixels whose centre ray meets another surface.
    double differing_surfaces = 0.0;
    bool agrees = true;
};

struct BenchRow {
    TracerSettings tracer;
    /// Empty for the embedded shaders.
    std::filesystem::path shader_folder;
    std::optional<BenchMeasurement> measurement;
    /// What the budget said, when there is no measurement.
    std::string refusal;
};

struct PrimaryRow {
    Primary primary = Primary::ray;
    TracerSettings tracer;
    std::optional<double> ms;
    std::string refusal;
};

/// In milliseconds.
struct Percentiles {
    double p50 = 0.0;
    double p95 = 0.0;
    double p99 = 0.0;
};

struct FrameTimes {
    /// Device time.
    Percentiles frame;
    std::map<std::string, Percentiles> passes;
    /// The mean from one frame to the next, by the host's clock.
    double wall_ms = 0.0;
};

/// From an edit's commit to the end of the first frame that shows it, with one frame queued.
struct EditLatency {
    int side = 0;
    Percentiles ms;
};

/// By `edge_contrast`.
struct Sharpness {
    std::optional<double> material_edges;
    std::optional<double> sun_shadows;
    std::optional<double> contact_shadows;
};

struct PictureQuality {
    double bias = 0.0;
    double rel_mse = 0.0;
    Sharpness sharpness;
    /// These four are from after the camera has then stood still for as many frames again.
    double still_rel_mse = 0.0;
    Sharpness still_sharpness;
    double flicker = 0.0;
    double boiling = 0.0;
};

struct AgeQuality {
    std::uint32_t age = 0;
    PictureQuality filtered;
    PictureQuality accumulated;
};

struct Quality {
    std::uint32_t reference_samples = 0;
    /// Its own noise, which every other relMSE includes.
    double reference_rel_mse = 0.0;
    /// The noise in one frame's light, before any is accumulated or filtered.
    double unfiltered_rel_mse = 0.0;
    std::vector<AgeQuality> ages;
};

struct WalkRow {
    TracerSettings tracer;
    std::filesystem::path shader_folder;
    Reuse reuse = Reuse::automatic;
    std::uint32_t frames = 0;
    FrameTimes times;
    MemoryUsage memory;
    std::vector<EditLatency> edits;
    std::optional<Quality> quality;
    /// What the budget said, if the row is not measured.
    std::string refusal;
};

struct BenchResult {
    DeviceInfo device;
    std::uint64_t budget = 0;
    std::vector<std::filesystem::path> files;
    RenderSettings settings;
    std::uint32_t samples = 0;
    std::vector<BenchRow> rows;

    RenderSettings realtime_settings;
    std::vector<PrimaryRow> primaries;
    std::vector<WalkRow> walks;
};

} // namespace luxel::cli
