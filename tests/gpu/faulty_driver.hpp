#pragma once

#include "faults/faults.hpp"
#include "gpu/harness.hpp"
#include "support/files.hpp"
#include "support/scoped_variable.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <list>
#include <string>
#include <vector>

namespace luxel::testing {

/// Devices that are opened in such a test lie under the fault layer. They must end in it too, and
/// leave no memory allocated.
class FaultyDriver : public ::testing::Test {
protected:
    FaultyDriver();
    ~FaultyDriver() override;

    /// Compiled pipelines are shared by all these tests.
    [[nodiscard]] static DeviceOptions options();
    /// Stops every countdown, and gives the budget back.
    static void heal();

    faults::Settings& driver = faults::settings();

private:
    std::list<ScopedVariable> variables_;
};

/// What a program does with a renderer: voxels, textured meshes, lamps and a sky image are shown,
/// edited, rendered and fetched.
struct Job {
    using Step = std::function<void()>;
    /// Calls a step. One that has thrown a BudgetError may be called again.
    using Runner = std::function<void(const Step&)>;

    Tracer tracer = Tracer::compute;
    Mode mode = Mode::reference;

    /// Returns every value that it has fetched.
    [[nodiscard]] std::vector<float>
    run(const Device& device, const Runner& runner = [](const Step& step) { step(); }) const;
    [[nodiscard]] std::string name() const;
};

/// Both profiles on `compute`, and the reference on the driver's tracers.
[[nodiscard]] std::vector<Job> every_job(const Device& device);

/// The world and the settings that a job starts with.
[[nodiscard]] Scene job_scene();
[[nodiscard]] RenderSettings job_settings(Mode mode);

} // namespace luxel::testing
