#pragma once

#include "luxel/device.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace luxel::testing {

/// What the process and a device hold, measured each time that they are in the same state.
class UsageLog {
public:
    explicit UsageLog(const Device& device);

    /// A sanitizer replaces the allocator.
    [[nodiscard]] static bool sees_the_heap();

    void measure();

    /// What is higher in the last third of the measurements than in the middle third, beyond what
    /// chance explains. The first third fills caches.
    [[nodiscard]] std::vector<std::string> growing() const;
    [[nodiscard]] std::string table() const;

private:
    struct Gauge {
        std::string name;
        std::int64_t allowed_rise = 0;
        std::function<std::int64_t()> read;
        std::vector<std::int64_t> readings;

        [[nodiscard]] std::int64_t rise() const;
    };

    Device device_;
    std::vector<Gauge> gauges_;
};

} // namespace luxel::testing
