#pragma once

#include "luxel/camera.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>

#include <cmath>
#include <optional>

namespace luxel::view {

struct Ray {
    glm::dvec3 origin{0.0};
    glm::dvec3 direction{0.0};
};

/// Between the world and a camera's picture, whose pixels count from the top left.
class Sight {
public:
    Sight(const Camera& camera, const glm::dvec2& size)
        : eye_(camera.eye), forward_(glm::normalize(camera.look_at - camera.eye)),
          middle_(size / 2.0), is_parallel_(camera.projection == Projection::orthographic),
          pixel_((is_parallel_ ? camera.orthographic_height
                               : 2.0 * std::tan(glm::radians(camera.fov_degrees) / 2.0)) /
                 size.y) {
        const glm::dvec3 side = glm::cross(forward_, glm::normalize(camera.up));
        right_ = glm::normalize(
            glm::length(side) > 1e-9 ? side : glm::cross(forward_, glm::dvec3(0.0, 0.0, -1.0)));
        up_ = glm::cross(right_, forward_);
    }

    [[nodiscard]] const glm::dvec3& forward() const { return forward_; }
    [[nodiscard]] const glm::dvec3& right() const { return right_; }

    /// The way in the world that spans `pixels` at `depth`.
    [[nodiscard]] glm::dvec3 span(const glm::dvec2& pixels, double depth) const {
        return ((right_ * pixels.x) - (up_ * pixels.y)) * pixel_at(depth);
    }

    [[nodiscard]] Ray ray_through(const glm::dvec2& pixel) const {
        const glm::dvec3 offset = span(pixel - middle_, 1.0);
        return is_parallel_ ? Ray{eye_ + offset, forward_} : Ray{eye_, forward_ + offset};
    }

    /// None behind the eye.
    [[nodiscard]] std::optional<glm::dvec2> pixel_of(const glm::dvec3& point) const {
        const glm::dvec3 way = point - eye_;
        const double depth = glm::dot(way, forward_);
        if (depth <= 0.0) {
            return std::nullopt;
        }
        return middle_ + (glm::dvec2(glm::dot(way, right_), -glm::dot(way, up_)) / pixel_at(depth));
    }

private:
    [[nodiscard]] double pixel_at(double depth) const {
        return is_parallel_ ? pixel_ : pixel_ * depth;
    }

    glm::dvec3 eye_;
    glm::dvec3 forward_;
    glm::dvec3 right_{0.0};
    glm::dvec3 up_{0.0};
    glm::dvec2 middle_;
    bool is_parallel_;
    double pixel_;
};

} // namespace luxel::view
