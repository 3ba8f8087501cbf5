#pragma once

#include "batch/report.hpp"
#include "batch/shot.hpp"
#include "luxel/renderer.hpp"
#include "picture.hpp"
#include "render_options.hpp"
#include "sampling.hpp"

#include <functional>
#include <memory>

namespace luxel::cli {

/// Throws a DeviceError rather than use the CPU unasked on a machine that has a GPU.
[[nodiscard]] Device open_without_fallback(const DeviceOptions& options);

/// A renderer, and the steps that each of a batch's pictures takes on it.
class Studio {
public:
    /// Times go to `report`, which must outlive it.
    Studio(Device device, const TracerSettings& tracer, BatchReport& report);

    void build(const Shot& shot);
    /// Goes on from the checkpoint if that is of this shot. `show` is told the share that is done.
    void sample(const Shot& shot, Checkpoint& checkpoint, const std::function<void(double)>& show);
    [[nodiscard]] Picture read(const Shot& shot);

private:
    void set_up(const Setup& setup);
    [[nodiscard]] float meter(const Metering& metering);

    Device device_;
    TracerSettings tracer_;
    Renderer renderer_;
    BatchReport* report_;
    std::shared_ptr<const Metering> metered_;
    float metered_exposure_ = 0.0F;
};

} // namespace luxel::cli
