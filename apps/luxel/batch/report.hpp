#pragma once

#include "luxel/device.hpp"
#include "luxel/stopwatch.hpp"

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace luxel::cli {

struct BatchReport {
    struct Failure {
        std::string item;
        std::string cause;
    };

    std::uint64_t rendered = 0;
    std::uint64_t skipped = 0;
    std::vector<Failure> failures;
    /// Empty if there was nothing to render.
    std::string device;
    MemoryUsage memory;
    /// How the thread that drives the device spent its time, by step.
    std::map<std::string, double> seconds;

    /// Runs `work` as part of a step.
    template <typename Work> auto time(const std::string& step, const Work& work) {
        struct Timer {
            double* total;
            Stopwatch stopwatch;
            ~Timer() { *total += stopwatch.seconds(); }
        };
        const Timer timer{.total = &seconds[step]};
        return work();
    }
};

[[nodiscard]] std::string json_text(const BatchReport& report);

/// False for a missing or empty file, and for a pipe.
[[nodiscard]] bool holds_other_than_a_report(const std::filesystem::path& file);

} // namespace luxel::cli
