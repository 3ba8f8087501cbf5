#include "support/claim.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>

namespace luxel::testing {
namespace {

using Kind = PixelSurface::Kind;
using scene::TextureSlot;

/// What a channel may lose to a float's rounding, to storage in 16 bits, and to a texture unit,
/// whose weights may have 8 bits.
constexpr double float_error = 0x1p-20;
constexpr double vertex_error = 0x1p-10;
constexpr double texture_error = 0x1p-7;
/// A realtime frame keeps an albedo's square root in 12 bits, and a normal in two times 16.
constexpr double packed_albedo_error = 1.0 / 4095.0;
constexpr double packed_normal_error = 0x1p-14;

bool holds(const Bounds& range, const glm::dvec3& value, double error) {
    return glm::all(glm::greaterThanEqual(value, range.min - error)) &&
           glm::all(glm::lessThanEqual(value, range.max + error));
}

} // namespace

bool Claim::names_a_surface() const {
    switch (surface_.kind) {
    case Kind::voxel:
    case Kind::buried:
        return surface_.instance < world_->grids().size() && surface_.face < 6 &&
               grid().grid().at(surface_.cell) != scene::air;
    case Kind::triangle:
        return triangle() != nullptr;
    case Kind::ground:
        return world_->ground().has_value();
    case Kind::miss:
        break;
    }
    return true;
}

bool Claim::lies_on_its_surface() const {
    const auto holds_distance = [&](const oracle::Span& span) {
        const double cells = distance_ * grid().cells_per_metre(ray_);
        return span.begin <= cells && cells <= span.end;
    };
    switch (surface_.kind) {
    case Kind::voxel:
        return holds_distance(tube_in(grid()).near_face(surface_.cell, surface_.face));
    case Kind::buried:
        return distance_ == 0.0 && holds_distance(tube_in(grid()).near_cell(surface_.cell));
    case Kind::triangle:
        return bundle_.touches(*triangle(), distance_);
    case Kind::ground:
        return std::abs(height_over_ground()) <= tolerance();
    case Kind::miss:
        break;
    }
    return surface_.depth == miss_depth;
}

bool Claim::describes_its_surface() const {
    if (surface_.kind == Kind::triangle) {
        return describes_its_triangle();
    }
    if (surface_.kind == Kind::voxel || surface_.kind == Kind::buried) {
        return describes_its_voxel();
    }
    const glm::vec3 normal(0.0F, surface_.kind == Kind::ground ? 1.0F : 0.0F, 0.0F);
    return surface_.normal == normal && has_albedo(world_->finish({.kind = surface_.kind}).albedo);
}

bool Claim::has_albedo(const glm::vec3& albedo) const {
    return holds({albedo, albedo}, surface_.albedo, is_packed_ ? packed_albedo_error : 0.0);
}

bool Claim::describes_its_voxel() const {
    const oracle::Hit hit{.kind = surface_.kind,
                          .material = grid().material(grid().grid().at(surface_.cell))};
    if (surface_.material != hit.material) {
        return false;
    }
    if (hit.kind == Kind::buried) {
        return !world_->is_clear(hit.material) && surface_.normal == glm::vec3(0.0F);
    }
    const glm::dvec3 outward = grid().normal(surface_.face);
    const bool leaves = world_->is_clear(hit.material) && glm::dot(outward, ray_.direction) > 0.0;
    const glm::dvec3 normal = leaves ? -outward : outward;
    const bool is_along_axis = normal == glm::round(normal);
    return has_albedo(world_->finish(hit).albedo) &&
           holds({normal, normal}, surface_.normal,
                 is_packed_ && !is_along_axis ? packed_normal_error : float_error);
}

bool Claim::describes_its_triangle() const {
    const oracle::Hit centre = world_->hit_at(nearest_crossing(*triangle(), ray_), ray_);
    if (surface_.material != centre.material) {
        return false;
    }
    const auto error_of = [&](TextureSlot slot) {
        return centre.point.value().material().textures.contains(slot) ? texture_error
                                                                       : vertex_error;
    };
    Bounds albedos;
    Bounds normals;
    return std::ranges::any_of(bundle_.rays(), [&](const oracle::Ray& ray) {
        const oracle::Hit hit = world_->hit_at(nearest_crossing(*triangle(), ray), ray);
        albedos.include(world_->finish(hit).albedo);
        normals.include(hit.point.value().shading_normal());
        // A normal map's channels span -1 to 1, which doubles their error.
        return holds(albedos, surface_.albedo, error_of(TextureSlot::base_color)) &&
               holds(normals, surface_.normal, 2.0 * error_of(TextureSlot::normal));
    });
}

bool Claim::is_reachable() const {
    if (surface_.kind == Kind::buried) {
        return true;
    }
    for (std::uint32_t instance = 0; instance < world_->grids().size(); ++instance) {
        if (!passes_grid(instance)) {
            return false;
        }
    }
    return passes_ground() && passes_triangles();
}

bool Claim::passes_grid(std::uint32_t instance) const {
    const oracle::PlacedGrid& placed = world_->grids()[instance];
    const Tube tube = tube_in(placed);
    const scene::MaterialId around = oracle::material_at(placed.grid(), tube.ray().origin);
    const Reach reach = reach_of(tube, placed.grid(),
                                 world_->is_clear(placed.material(around)) ? around : scene::air);
    if (surface_.kind == Kind::voxel && surface_.instance == instance) {
        return std::ranges::count(reach.faces, std::pair(surface_.cell, surface_.face)) > 0;
    }
    return surface_.kind == Kind::miss ? std::isinf(reach.distance)
                                       : distance_ * placed.cells_per_metre(ray_) <= reach.distance;
}

bool Claim::passes_triangles() const {
    const std::vector<oracle::Ray> rays = bundle_.rays();
    const auto gets_there = [&](const oracle::Ray& ray) {
        const oracle::Hit hit =
            world_->trace_triangles(ray, oracle::centre_ray_rule(-texture_error));
        return hit.kind == Kind::miss ||
               (surface_.kind != Kind::miss && hit.distance >= distance_ - tolerance());
    };
    const auto may_stop = [&](const oracle::Ray& ray) {
        const oracle::Hit hit = world_->hit_at(nearest_crossing(*triangle(), ray), ray);
        return oracle::centre_ray_rule(texture_error)(hit.point.value());
    };
    return std::ranges::any_of(rays, gets_there) &&
           (surface_.kind != Kind::triangle || std::ranges::any_of(rays, may_stop));
}

bool Claim::passes_ground() const {
    if (!world_->ground() || ray_.origin.y <= world_->ground()->height) {
        return true;
    }
    return surface_.kind == Kind::miss ? ray_.direction.y > -angular_tolerance
                                       : height_over_ground() >= -tolerance();
}

const oracle::PlacedGrid& Claim::grid() const {
    return world_->grids().at(surface_.instance);
}

const oracle::Triangle* Claim::triangle() const {
    return surface_.instance < world_->grids().size()
               ? nullptr
               : world_->triangles().find(surface_.instance - world_->grids().size(),
                                          surface_.triangle);
}

Tube Claim::tube_in(const oracle::PlacedGrid& placed) const {
    return {placed.to_cells(ray_), placed.to_cells(eye_)};
}

double Claim::tolerance() const {
    double widest = world_->grids().empty() || !world_->snapshot().meshes.empty()
                        ? bundle_.tolerance_at(distance_)
                        : 0.0;
    for (const oracle::PlacedGrid& placed : world_->grids()) {
        const double cells = tube_in(placed).tolerance_at(placed.to_cells(ray_.at(distance_)));
        widest = std::max(widest, cells / placed.cells_per_metre(ray_));
    }
    return widest;
}

double Claim::height_over_ground() const {
    return ray_.at(distance_).y - world_->ground().value().height;
}

} // namespace luxel::testing
