#pragma once

#include "luxel/camera.hpp"
#include "model/voxels.hpp"

#include <glm/vec2.hpp>

#include <cstdint>

namespace luxel::view {

enum class Gait : std::uint8_t { orbit, fly, walk };

/// What the user asks of the camera in one frame.
struct Steering {
    /// Radians to the right and down.
    glm::dvec2 turn{0.0};
    /// Heights of the picture by which the world is dragged right and down.
    glm::dvec2 pan{0.0};
    /// Notches of the wheel, forwards.
    double wheel = 0.0;
    /// Right, up and forwards, each from -1 to 1. A walker jumps to go up.
    glm::dvec3 push{0.0};
    bool hurries = false;
    double seconds = 0.0;
};

/// A body that falls, climbs steps and slides along walls.
class Walker {
public:
    static constexpr double eye_height = 1.6;
    static constexpr double radius = 0.25;
    static constexpr double highest_step = 0.5;

    /// Where the eye is `seconds` later. Nothing falls through `floor`.
    [[nodiscard]] glm::dvec3 walk(const Voxels& voxels, double floor, glm::dvec3 eye,
                                  const glm::dvec3& velocity, bool jumps, double seconds);

private:
    double rising_speed_ = 0.0;
};

/// Moves a camera. Without steering, and on firm ground, the camera keeps every bit.
class Navigator {
public:
    explicit Navigator(const Camera& start);

    void steer(const Steering& steering, const Voxels& voxels, double floor);

    Camera camera;
    Gait gait = Gait::orbit;

private:
    void turn(const glm::dvec2& radians);
    void zoom(double notches);
    void move_eye_to(const glm::dvec3& eye);

    double flying_speed_;
    Walker walker_;
    Gait last_gait_ = Gait::orbit;
};

} // namespace luxel::view
