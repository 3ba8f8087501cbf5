#pragma once

#include "luxel/settings.hpp"
#include "oracle/random.hpp"
#include "oracle/ray.hpp"

#include <glm/vec2.hpp>

namespace luxel::oracle {

/// A camera and the size of its picture. Lengths are in metres.
class View {
public:
    explicit View(const RenderSettings& settings);

    /// The ray through `position`, in pixels from the picture's top left corner.
    [[nodiscard]] Ray ray(const glm::dvec2& position) const;
    [[nodiscard]] Ray centre_ray(std::uint32_t x, std::uint32_t y) const;
    /// A ray from anywhere on the lens that meets `pinhole` where the picture is sharp.
    [[nodiscard]] Ray through_lens(const Ray& pinhole, Random& random) const;

    /// The depth that `ray` gains for each metre that it travels.
    [[nodiscard]] double depth_per_metre(const Ray& ray) const;

private:
    Camera camera_;
    glm::dvec2 size_;
    glm::dvec3 forward_;
    glm::dvec3 right_;
    glm::dvec3 up_;
};

} // namespace luxel::oracle
