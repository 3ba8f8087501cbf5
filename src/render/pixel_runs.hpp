#pragma once

#include "gpu/device.hpp"

#include <algorithm>

namespace luxel::render {

struct PixelRun {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// Takes one value for each pixel of the run.
    gpu::Buffer output;
};

/// Has `record` make a Value for each pixel, and gives them to `consume` in order. It works in
/// runs, so that a large picture needs neither much memory nor a long submission. `effort` is
/// how many rays a pixel takes, or the like.
template <typename Value, typename Record, typename Consume>
void read_pixel_runs(gpu::Device& device, std::uint32_t pixel_count, const Record& record,
                     Consume consume, std::uint32_t effort = 1) {
    const auto longest = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(
        device.ledger().headroom() / 4 / sizeof(Value), 1024, (1U << 19U) / effort));
    const std::uint64_t bytes = std::min(longest, pixel_count) * sizeof(Value);
    PixelRun run{.output = device.create_buffer(bytes, {"a run of pixels", gpu::Category::frame})};
    const gpu::Buffer staging =
        device.create_buffer(bytes, {"a download", gpu::Category::staging, gpu::Memory::readback});
    for (; run.first < pixel_count; run.first += run.count) {
        run.count = std::min(longest, pixel_count - run.first);
        device.wait(device.submit([&](gpu::Commands& commands) {
            record(commands, run);
            commands.copy(run.output, staging, {.size = run.count * sizeof(Value)});
        }));
        for (const Value& value :
             std::span(reinterpret_cast<const Value*>(staging.mapped().data()), run.count)) {
            consume(value);
        }
    }
}

} // namespace luxel::render
