#pragma once

#include "commands.hpp"
#include "job.hpp"
#include "results.hpp"

#include <functional>

namespace luxel::cli {

/// Each tracer that the command asks for, at every granularity if it sweeps.
[[nodiscard]] std::vector<TracerSettings> settings_to_time(const BenchCommand& command,
                                                           const DeviceInfo& device);

/// `tracer` with every merge and every region.
[[nodiscard]] std::vector<TracerSettings> granularities(Tracer tracer);

/// Calls `use` with the job for the embedded shaders, and then on a device for each folder.
void for_each_shader_folder(
    const BenchCommand& command, Job job,
    const std::function<void(const Job&, const std::filesystem::path&)>& use);

/// Times the reference profile on each, and compares the pictures with the first.
[[nodiscard]] std::vector<BenchRow> measure_tracers(const BenchCommand& command, const Job& job);

} // namespace luxel::cli
