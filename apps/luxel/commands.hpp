#pragma once

#include "batch/batch_job.hpp"
#include "luxel/renderer.hpp"
#include "render_options.hpp"
#include "sampling.hpp"
#include "shard.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace luxel::cli {

struct RenderCommand {
    RenderOptions options;
    std::filesystem::path output;
    /// Of the picture's samples.
    std::optional<Shard> shard;
    CheckpointOptions checkpoint;
};

struct BatchCommand {
    /// What all jobs share, with the files that each become one.
    BatchJob job;
    std::optional<std::filesystem::path> job_file;
    Shard shard;
    bool overwrites = false;
    CheckpointOptions checkpoint;
};

struct MergeCommand {
    std::vector<std::filesystem::path> parts;
    std::filesystem::path output;
    /// These two are for a PNG.
    RenderChoices choices;
    DeviceOptions device;
};

struct ViewCommand {
    /// For luxel-view, as they were given.
    std::vector<std::string> arguments;
};

struct BenchCommand {
    RenderOptions options;
    /// None means all that the device has.
    std::set<Tracer> tracers;
    bool sweep = false;
    std::uint32_t repeats = 5;
    /// Each is timed beside the embedded shaders.
    std::vector<std::filesystem::path> shader_folders;
    /// For the realtime figures of quality. Zero leaves them out; the default suits the device.
    std::optional<std::uint32_t> reference_samples;
    /// Takes the pictures that those figures come from.
    std::optional<std::filesystem::path> picture_folder;
    bool json = false;
};

struct InfoCommand {
    SceneOptions scene;
    bool json = false;
};

struct CompareCommand {
    std::filesystem::path image;
    std::filesystem::path reference;
    std::string layer;
    std::optional<std::filesystem::path> difference;
    bool json = false;
};

struct DevicesCommand {
    bool json = false;
};

using Command = std::variant<RenderCommand, BatchCommand, MergeCommand, ViewCommand, BenchCommand,
                             InfoCommand, CompareCommand, DevicesCommand>;

// A command that fails throws, and `main` turns the exception into an exit status.

void run(const RenderCommand& command);
void run(const BatchCommand& command);
void run(const MergeCommand& command);
void run(const ViewCommand& command);
void run(const BenchCommand& command);
void run(const InfoCommand& command);
void run(const CompareCommand& command);
void run(const DevicesCommand& command);

} // namespace luxel::cli
