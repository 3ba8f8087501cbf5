#include "oracle/view.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace luxel::oracle {
namespace {

glm::dvec3 right_of(const glm::dvec3& forward, const glm::dvec3& up) {
    const glm::dvec3 right = glm::cross(forward, glm::normalize(up));
    const bool looks_along_up = glm::length(right) < 1e-9;
    return glm::normalize(looks_along_up ? glm::cross(forward, glm::dvec3(0.0, 0.0, -1.0)) : right);
}

} // namespace

View::View(const RenderSettings& settings)
    : camera_(settings.camera), size_(settings.width, settings.height),
      forward_(glm::normalize(camera_.look_at - camera_.eye)),
      right_(right_of(forward_, camera_.up)), up_(glm::cross(right_, forward_)) {}

Ray View::ray(const glm::dvec2& position) const {
    const glm::dvec2 from_centre = position - (size_ / 2.0);
    const glm::dvec3 pixels = (from_centre.x * right_) - (from_centre.y * up_);
    if (camera_.projection == Projection::orthographic) {
        return {camera_.eye + (pixels * (camera_.orthographic_height / size_.y)), forward_};
    }
    const double height_at_one_metre = 2.0 * std::tan(glm::radians(camera_.fov_degrees) / 2.0);
    return {camera_.eye, glm::normalize(forward_ + (pixels * (height_at_one_metre / size_.y)))};
}

Ray View::centre_ray(std::uint32_t x, std::uint32_t y) const {
    return ray(glm::dvec2(x, y) + 0.5);
}

Ray View::through_lens(const Ray& pinhole, Random& random) const {
    if (camera_.aperture_radius == 0.0) {
        return pinhole;
    }
    const double focus = camera_.focus_distance > 0.0 ? camera_.focus_distance
                                                      : glm::distance(camera_.eye, camera_.look_at);
    const glm::dvec3 sharp = pinhole.at(focus / depth_per_metre(pinhole));
    const double radius = camera_.aperture_radius * std::sqrt(uniform(random));
    const glm::dvec3 origin = pinhole.origin + (radius * across(forward_, uniform(random)));
    return {origin, glm::normalize(sharp - origin)};
}

double View::depth_per_metre(const Ray& ray) const {
    return glm::dot(ray.direction, forward_);
}

} // namespace luxel::oracle
