#include "gpu/harness.hpp"

#include "luxel/log.hpp"
#include "support/files.hpp"
#include "support/program_folder.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <optional>

namespace luxel::testing {
namespace {

void fail_on_errors() {
    set_log_callback([](LogLevel level, std::string_view message) {
        if (level == LogLevel::error) {
            ADD_FAILURE() << message;
        }
    });
}

/// Closes the shared device before the tests end, so that an object left on it fails them too.
class SharedDevice : public ::testing::Environment {
public:
    void SetUp() override { fail_on_errors(); }
    void TearDown() override { device_.reset(); }

    const Device& get() {
        if (!device_) {
            device_.emplace(test_device_options());
            fmt::print("Device: {} ({})\n", device_->info().name, device_->info().driver);
        }
        return *device_;
    }

private:
    std::optional<Device> device_;
};

// GoogleTest owns it.
auto* const shared_device =
    static_cast<SharedDevice*>(::testing::AddGlobalTestEnvironment(new SharedDevice));

} // namespace

DeviceOptions test_device_options() {
    const char* selector = std::getenv("LUXEL_TEST_DEVICE");
    return {.selector = selector == nullptr ? "" : selector,
            .validate = true,
            .shader_folder = program_folder() / "probes"};
}

const Device& test_device() {
    return shared_device->get();
}

Device device_with(const char* error, const char* shader) {
    DeviceOptions options = test_device_options();
    options.shader_folder = program_folder() / "planted" / error;
    EXPECT_TRUE(std::filesystem::exists(options.shader_folder / (std::string(shader) + ".spv")))
        << "nothing is planted in " << options.shader_folder;
    return Device(options);
}

std::vector<TracerSettings> every_tracer() {
    std::vector<TracerSettings> all;
    for (const Tracer tracer : test_device().info().tracers) {
        all.push_back({.tracer = tracer});
    }
    return all;
}

bool can_afford_everything() {
    return test_device().info().kind != DeviceKind::cpu || slow_tests_wanted();
}

std::vector<TracerSettings> affordable_tracers() {
    return can_afford_everything() ? every_tracer() : std::vector{TracerSettings{Tracer::compute}};
}

std::vector<TracerSettings> every_granularity(Tracer tracer) {
    std::vector<TracerSettings> all;
    for (const Merge merge : {Merge::none, Merge::greedy}) {
        for (const Region region :
             {Region::brick, Region::bricks_2x2x2, Region::chunk, Region::chunks_2x2x2}) {
            all.push_back({tracer, merge, region});
        }
    }
    return all;
}

std::vector<TracerSettings> every_tracer_setting() {
    std::vector<TracerSettings> all;
    for (const Tracer tracer : test_device().info().tracers) {
        const auto settings = tracer == Tracer::compute ? std::vector{TracerSettings{tracer}}
                                                        : every_granularity(tracer);
        all.insert(all.end(), settings.begin(), settings.end());
    }
    return all;
}

namespace {

void for_each_of(const std::vector<TracerSettings>& tracers,
                 const std::function<void(Renderer&)>& test) {
    for (const TracerSettings& settings : tracers) {
        SCOPED_TRACE(name_of(settings));
        Renderer renderer(test_device(), settings);
        test(renderer);
    }
}

} // namespace

void for_each_tracer(const std::function<void(Renderer&)>& test) {
    for_each_of(every_tracer(), test);
}

void for_each_affordable_tracer(const std::function<void(Renderer&)>& test) {
    for_each_of(affordable_tracers(), test);
}

std::string name_of(const TracerSettings& settings) {
    constexpr std::array tracers{"auto", "compute", "ray-query", "rt-pipeline"};
    constexpr std::array merges{"none", "greedy"};
    constexpr std::array regions{"brick", "2x2x2_bricks", "chunk", "2x2x2_chunks"};
    const char* tracer = tracers.at(static_cast<std::size_t>(settings.tracer));
    return fmt::format("{} {} {}", tracer, merges.at(static_cast<std::size_t>(settings.merge)),
                       regions.at(static_cast<std::size_t>(settings.region)));
}

ExpectedErrors::ExpectedErrors(LogLevel least) {
    set_log_callback([this, least](LogLevel level, std::string_view message) {
        if (level >= least) {
            messages_.emplace_back(message);
        }
    });
}

ExpectedErrors::~ExpectedErrors() {
    fail_on_errors();
}

} // namespace luxel::testing
