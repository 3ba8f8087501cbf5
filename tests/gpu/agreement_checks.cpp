#include "gpu/agreement_checks.hpp"

#include "support/agreement.hpp"

#include <fmt/core.h>
#include <glm/trigonometric.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace luxel::testing {

void expect_agreement(const SharedSnapshot& world, const Views& views,
                      const std::vector<TracerSettings>& tracers) {
    std::vector<Referee> referees;
    for (const RenderSettings& view : views) {
        referees.emplace_back(Shot{world, view});
    }
    std::size_t pixels = 0;
    std::size_t edges = 0;
    for (const TracerSettings& tracer : tracers) {
        Renderer renderer(test_device(), tracer);
        renderer.set_scene(Scene(world), views.front());
        for (std::size_t view = 0; view < views.size(); ++view) {
            SCOPED_TRACE(fmt::format("{}, view {}", name_of(tracer), view));
            renderer.set_settings(views[view]);
            if (views[view].mode == Mode::realtime) {
                renderer.render(1);
            }
            const std::vector<PixelSurface> surfaces = renderer.surfaces();
            const Agreement agreement = referees[view].judge(surfaces);
            EXPECT_EQ(agreement.faults, 0U) << agreement.examples;
            EXPECT_LT(std::ranges::count(surfaces, PixelSurface::Kind::miss, &PixelSurface::kind),
                      std::ssize(surfaces))
                << "the view shows nothing";
            pixels += surfaces.size();
            edges += agreement.edges;
        }
    }
    fmt::print("{} pixels on {} tracer settings, {} matched at an edge\n", pixels, tracers.size(),
               edges);
}

void expect_agreement(const Cases& cases, const std::vector<TracerSettings>& tracers) {
    for (std::size_t index = 0; index < cases.size(); ++index) {
        SCOPED_TRACE(fmt::format("case {}", index));
        expect_agreement(cases[index].world, cases[index].views, tracers);
    }
}

RenderSettings square_view(std::uint32_t side, const Camera& camera) {
    return {.width = side, .height = side, .camera = camera};
}

RenderSettings lattice_view(const glm::dvec3& eye, const glm::dvec3& direction) {
    const double fov = 2.0 * glm::degrees(std::atan(12.5 / 12.0));
    return square_view(25, perspective(eye, eye + direction, fov));
}

} // namespace luxel::testing
