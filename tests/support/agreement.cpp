#include "support/agreement.hpp"

#include "oracle/oracle.hpp"
#include "oracle/view.hpp"
#include "oracle/voxel_walk.hpp"
#include "oracle/world.hpp"
#include "scene/lone_grid.hpp"
#include "support/tube.hpp"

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
    return fmt::format("{} ({}, {}, {}) face {} material {} depth {}",
                       kinds.at(static_cast<std::size_t>(surface.kind)), surface.cell.x,
                       surface.cell.y, surface.cell.z, surface.face, surface.material,
                       surface.depth);
}

bool same_surface(const PixelSurface& first, const PixelSurface& second) {
    const bool has_cell = first.kind == Kind::voxel || first.kind == Kind::buried;
    return first.kind == second.kind && (!has_cell || first.cell == second.cell) &&
           (first.kind != Kind::voxel || first.face == second.face);
}

/// A tracer's answer for one pixel, held against the world. Lengths are in voxels.
class Claim {
public:
    Claim(const Shot& shot, const oracle::View& view, const oracle::Ray& ray,
          const PixelSurface& surface)
        : grid_(scene::lone_grid(*shot.world)), world_(*shot.world, shot.settings),
          surface_(surface), voxel_size_(scene::lone_voxel_size(*shot.world)),
          tube_(ray.in_units_of(voxel_size_), shot.settings.camera.eye / voxel_size_),
          distance_(surface.depth / view.depth_per_metre(ray) / voxel_size_) {}

    /// Material, albedo and normal are exactly those of the surface that is named.
    [[nodiscard]] bool describes_its_surface() const {
        const oracle::Hit hit{.kind = surface_.kind, .material = grid_.at(surface_.cell)};
        if (hit.kind == Kind::ground && !world_.ground()) {
            return false;
        }
        const bool right_albedo = surface_.albedo == glm::vec3(world_.finish(hit).albedo);
        const bool right_material = hit.material != scene::air && surface_.material == hit.material;
        switch (hit.kind) {
        case Kind::voxel:
            return right_albedo && right_material && surface_.instance == 0 && surface_.face < 6 &&
                   surface_.normal == glm::vec3(oracle::face_normal(surface_.face));
        case Kind::ground:
            return right_albedo && surface_.normal == glm::vec3(0.0F, 1.0F, 0.0F);
        case Kind::buried:
            return right_material && surface_.normal == glm::vec3(0.0F);
        case Kind::triangle:
            return false;
        case Kind::miss:
            break;
        }
        return right_albedo && surface_.normal == glm::vec3(0.0F);
    }

    /// The point of the exact ray at the claimed depth is within tolerance of the surface.
    [[nodiscard]] bool lies_on_its_surface() const {
        const auto holds_distance = [&](const oracle::Span& span) {
            return span.begin <= distance_ && distance_ <= span.end;
        };
        switch (surface_.kind) {
        case Kind::voxel:
            return holds_distance(tube_.near_face(surface_.cell, surface_.face));
        case Kind::buried:
            return surface_.depth == 0.0F && holds_distance(tube_.near_cell(surface_.cell));
        case Kind::ground:
            return std::abs(height_over_ground()) <= tolerance();
        case Kind::triangle:
            return false;
        case Kind::miss:
            break;
        }
        return surface_.depth == miss_depth;
    }

    /// Nothing seals the tube before the surface.
    [[nodiscard]] bool is_reachable() const {
        const bool above_ground =
            world_.ground() && tube_.ray().origin.y > world_.ground()->height / voxel_size_;
        const Reach reach = reach_of(tube_, grid_);
        switch (surface_.kind) {
        case Kind::voxel:
            return (!above_ground || height_over_ground() >= -tolerance()) &&
                   std::ranges::count(reach.faces, std::pair(surface_.cell, surface_.face)) > 0;
        case Kind::buried:
            return true;
        case Kind::ground:
            return distance_ <= reach.distance;
        case Kind::triangle:
            return false;
        case Kind::miss:
            break;
        }
        return std::isinf(reach.distance) &&
               (!above_ground || tube_.ray().direction.y > -angular_tolerance);
    }

private:
    [[nodiscard]] double tolerance() const { return tube_.tolerance_at(tube_.ray().at(distance_)); }
    [[nodiscard]] double height_over_ground() const {
        return tube_.ray().at(distance_).y - (world_.ground().value().height / voxel_size_);
    }

    const scene::VoxelGrid& grid_;
    oracle::World world_;
    PixelSurface surface_;
    double voxel_size_;
    Tube tube_;
    double distance_;
};

} // namespace

Referee::Referee(Shot shot)
    : shot_(std::move(shot)), expected_(oracle::surfaces(*shot_.world, shot_.settings)) {}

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
        const Claim claim(shot_, view, view.centre_ray(x, y), surfaces[index]);
        if (!claim.describes_its_surface()) {
            fault("wrong material, albedo or normal");
        } else if (!claim.lies_on_its_surface()) {
            fault("off the ray, or at the wrong depth");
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
