#pragma once

#include "luxel/device.hpp"
#include "luxel/stopwatch.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace luxel::cli {

struct BatchReport {
    struct Failure {
        std::string item;
        std::string cause;
        bool lacks_memory = false;
    };

    std::uint64_t rendered = 0;
    std::uint64_t skipped = 0;
    std::vector<Failure> failures;
    /// Empty if there was nothing to render.
    std::string device;
    MemoryUsage memory;
    /// By step. Those of different pictures overlap.
    std::map<std::string, double> seconds;
    std::mutex seconds_mutex;

    /// Prints it and keeps it.
    void announce(const Failure& failure);

    /// Runs `work` as part of a step, on any thread.
    template <typename Work> auto time(const std::string& step, const Work& work) {
        struct Timer {
            BatchReport* report;
            const std::string* step;
            Stopwatch stopwatch;
            ~Timer() {
                const std::scoped_lock lock(report->seconds_mutex);
                report->seconds[*step] += stopwatch.seconds();
            }
        };
        const Timer timer{.report = this, .step = &step};
        return work();
    }
};

/// Runs `work`, and returns what it throws if that is this item's failure alone.
[[nodiscard]] std::optional<BatchReport::Failure> failure_of(const std::string& item,
                                                             const std::function<void()>& work);

[[nodiscard]] std::string json_text(const BatchReport& report);

} // namespace luxel::cli
