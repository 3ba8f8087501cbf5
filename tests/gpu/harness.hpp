#pragma once

#include "luxel/device.hpp"
#include "luxel/log.hpp"
#include "luxel/renderer.hpp"

#include <functional>
#include <string>
#include <vector>

// Any message that the library logs as an error, which every message of the validation layer is,
// fails the test that is running. No test needs a fixture for that.
namespace luxel::testing {

/// Validation, on the device that LUXEL_TEST_DEVICE selects, else the best.
[[nodiscard]] DeviceOptions test_device_options();

/// The device that the tests share, so that each pipeline is compiled once.
[[nodiscard]] const Device& test_device();

/// False on a CPU device, unless LUXEL_SLOW_TESTS is set.
[[nodiscard]] bool can_afford_everything();

/// A device on which `shader` has the error of that name from planted_errors.cmake.
[[nodiscard]] Device device_with(const char* error, const char* shader);

/// Each tracer that the test device has, at its default settings.
[[nodiscard]] std::vector<TracerSettings> every_tracer();

/// The same, but on a CPU device only `compute` unless LUXEL_SLOW_TESTS is set. For tests whose
/// pipelines no other test shares, since each takes a CPU driver seconds to compile.
[[nodiscard]] std::vector<TracerSettings> affordable_tracers();

/// All eight settings of merge and region.
[[nodiscard]] std::vector<TracerSettings> every_granularity(Tracer tracer);

/// Each tracer, with the quad tracers at every granularity.
[[nodiscard]] std::vector<TracerSettings> every_tracer_setting();

/// Calls `test` with a new renderer for each of `every_tracer()`, and names it in any failure.
void for_each_tracer(const std::function<void(Renderer&)>& test);

/// The same for `affordable_tracers()`.
void for_each_affordable_tracer(const std::function<void(Renderer&)>& test);

/// Such as "ray-query greedy chunk".
[[nodiscard]] std::string name_of(const TracerSettings& settings);

/// While one exists, messages of at least this level are collected and fail no test.
class ExpectedErrors {
public:
    explicit ExpectedErrors(LogLevel least = LogLevel::error);
    ExpectedErrors(const ExpectedErrors&) = delete;
    ExpectedErrors& operator=(const ExpectedErrors&) = delete;
    ~ExpectedErrors();

    [[nodiscard]] const std::vector<std::string>& messages() const { return messages_; }

private:
    std::vector<std::string> messages_;
};

} // namespace luxel::testing
