#include "support/agreement.hpp"

#include "oracle/oracle.hpp"
#include "support/claim.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace luxel::testing {
namespace {

using Kind = PixelSurface::Kind;

constexpr std::size_t max_examples = 4;

std::string text_of(const PixelSurface& surface) {
    constexpr std::array kinds{"miss", "ground", "voxel", "triangle", "buried"};
    const auto triple = [](const auto& v) { return fmt::format("({}, {}, {})", v.x, v.y, v.z); };
    const std::string part = surface.kind == Kind::triangle
                                 ? std::to_string(surface.triangle)
                                 : fmt::format("{} face {}", triple(surface.cell), surface.face);
    return fmt::format("{} {} of instance {}, material {}, depth {}, normal {}, albedo {}",
                       kinds.at(static_cast<std::size_t>(surface.kind)), part, surface.instance,
                       surface.material, surface.depth, triple(surface.normal),
                       triple(surface.albedo));
}

bool same_surface(const PixelSurface& first, const PixelSurface& second) {
    if (first.kind != second.kind || first.kind == Kind::miss || first.kind == Kind::ground) {
        return first.kind == second.kind;
    }
    if (first.kind == Kind::triangle) {
        return first.instance == second.instance && first.triangle == second.triangle;
    }
    return first.instance == second.instance && first.cell == second.cell &&
           (first.kind == Kind::buried || first.face == second.face);
}

double diagonal_of(const Bounds& box) {
    return box.empty() ? 0.0 : glm::distance(box.min, box.max);
}

} // namespace

Referee::Referee(Shot shot)
    : shot_(std::move(shot)),
      world_(std::make_unique<const oracle::World>(*shot_.world, shot_.settings)),
      scene_size_(diagonal_of(shot_.world->bounds())),
      expected_(oracle::surfaces(*world_, shot_.settings)) {}

Agreement Referee::judge(std::span<const PixelSurface> surfaces) const {
    if (surfaces.size() != expected_.size()) {
        throw std::invalid_argument("the surfaces are not those of this picture");
    }
    const oracle::View view(shot_.settings);
    Agreement agreement;
    for (std::uint32_t index = 0; index < expected_.size(); ++index) {
        const std::uint32_t x = index % shot_.settings.width;
        const std::uint32_t y = index / shot_.settings.width;
        const auto fault = [&](const char* what) {
            if (++agreement.faults <= max_examples) {
                agreement.examples +=
                    fmt::format("pixel ({}, {}): {}: {}; the oracle has {}\n", x, y, what,
                                text_of(surfaces[index]), text_of(expected_[index]));
            }
        };
        const oracle::Ray ray = view.centre_ray(x, y);
        const Claim claim(*world_, shot_.settings.camera.eye, scene_size_, ray,
                          surfaces[index].depth / view.depth_per_metre(ray), surfaces[index],
                          shot_.settings.mode == Mode::realtime);
        if (!claim.names_a_surface()) {
            fault("no such surface");
        } else if (!claim.lies_on_its_surface()) {
            fault("off the ray, or at the wrong depth");
        } else if (!claim.describes_its_surface()) {
            fault("wrong material, albedo or normal");
        } else if (same_surface(surfaces[index], expected_[index])) {
            ++agreement.exact;
        } else if (claim.is_reachable()) {
            ++agreement.edges;
        } else {
            fault("a crack");
        }
    }
    return agreement;
}

} // namespace luxel::testing
