#pragma once

#include "luxel/scene.hpp"

#include <atomic>
#include <cstddef>
#include <string_view>

namespace luxel::io {

/// Counts the parts of one step of loading, which any thread may finish. Starting and advancing
/// throw LoadCancelled once the options' stop is requested.
class Progress {
public:
    /// `options` and `step` must outlive it.
    Progress(const LoadOptions& options, std::string_view step, std::size_t parts = 1)
        : options_(&options), step_(step), parts_(parts) {
        report(0.0);
    }

    void advance() { report(static_cast<double>(++done_) / static_cast<double>(parts_)); }

private:
    void report(double share) const {
        if (options_->stop.stop_requested()) {
            throw LoadCancelled("loading was cancelled");
        }
        options_->on_progress(step_, share);
    }

    const LoadOptions* options_;
    std::string_view step_;
    std::size_t parts_;
    std::atomic<std::size_t> done_ = 0;
};

} // namespace luxel::io
