#include "model/navigator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace luxel::view {
namespace {

constexpr double gravity = 9.81;
constexpr double walking_speed = 2.0;
constexpr double hurry = 4.0;
// Enough for a block of one metre.
constexpr double jumping_speed = 5.0;
// These two keep each move shorter than the body, so that it passes through nothing.
constexpr double fastest_fall = 50.0;
constexpr double longest_tick = 1.0 / 60.0;
constexpr double headroom = 0.15;
constexpr double contact = 1e-3;

constexpr double steepest_look = glm::radians(89.0);
constexpr double growth_per_notch = 1.15;

constexpr glm::dvec3 upwards{0.0, 1.0, 0.0};

double pitch_of(const glm::dvec3& way) {
    return std::atan2(way.y, std::hypot(way.x, way.z));
}

struct Obstacles {
    const Voxels& voxels;
    double floor;

    [[nodiscard]] bool block(const glm::dvec3& eye) const {
        return eye.y - Walker::eye_height < floor ||
               voxels.overlaps(
                   {eye - glm::dvec3(Walker::radius, Walker::eye_height, Walker::radius),
                    eye + glm::dvec3(Walker::radius, headroom, Walker::radius)});
    }

    /// As far along `way` as the body gets.
    [[nodiscard]] glm::dvec3 advance(glm::dvec3 eye, glm::dvec3 way) const {
        if (!block(eye + way)) {
            return eye + way;
        }
        while (glm::length(way) > contact / 2.0) {
            way /= 2.0;
            eye = block(eye + way) ? eye : eye + way;
        }
        return eye;
    }

    /// Along one level axis, and up a step if the body stands before one.
    [[nodiscard]] glm::dvec3 stride(const glm::dvec3& eye, const glm::dvec3& way,
                                    bool stands) const {
        if (!block(eye + way)) {
            return eye + way;
        }
        const glm::dvec3 raised = advance(eye, upwards * Walker::highest_step);
        return stands && !block(raised + way) ? advance(raised + way, eye - raised) : eye;
    }
};

} // namespace

glm::dvec3 Walker::walk(const Voxels& voxels, double floor, glm::dvec3 eye,
                        const glm::dvec3& velocity, bool jumps, double seconds) {
    const Obstacles obstacles{voxels, floor};
    const auto ticks = static_cast<int>(std::ceil(seconds / longest_tick));
    for (int count = 0; count < ticks; ++count) {
        const double tick = seconds / ticks;
        if (obstacles.block(eye)) {
            // A buried body rises until it is free.
            eye.y = std::max(eye.y + (jumping_speed * tick), floor + eye_height + contact);
            continue;
        }
        const bool stands = rising_speed_ <= 0.0 && obstacles.block(eye - (upwards * contact));
        eye = obstacles.stride(eye, {velocity.x * tick, 0.0, 0.0}, stands);
        eye = obstacles.stride(eye, {0.0, 0.0, velocity.z * tick}, stands);
        if (stands) {
            rising_speed_ = jumps ? jumping_speed : 0.0;
        } else {
            eye = obstacles.advance(eye, upwards * (rising_speed_ * tick));
            rising_speed_ = std::max(rising_speed_ - (gravity * tick), -fastest_fall);
        }
    }
    return eye;
}

Navigator::Navigator(const Camera& start)
    : camera(start), flying_speed_(glm::distance(start.eye, start.look_at) / 4.0) {}

void Navigator::steer(const Steering& steering, const Voxels& voxels, double floor) {
    if (gait != Gait::orbit) {
        camera.projection = Projection::perspective;
    }
    if (std::exchange(last_gait_, gait) != Gait::walk && gait == Gait::walk) {
        // A view from above would leave the walker looking at its feet.
        turn({0.0, pitch_of(camera.look_at - camera.eye)});
    }
    if (steering.turn != glm::dvec2(0.0)) {
        turn(steering.turn);
    }
    if (steering.wheel != 0.0) {
        zoom(steering.wheel);
    }

    const Sight sight(camera, {1.0, 1.0});
    const glm::dvec3 push = steering.push * (steering.hurries ? hurry : 1.0);
    if (gait == Gait::walk) {
        const glm::dvec3 way =
            (sight.right() * push.x) + (glm::cross(upwards, sight.right()) * push.z);
        move_eye_to(walker_.walk(voxels, floor, camera.eye, way * walking_speed, push.y > 0.0,
                                 steering.seconds));
    } else {
        const glm::dvec3 way =
            (sight.right() * push.x) + (upwards * push.y) + (sight.forward() * push.z);
        move_eye_to(camera.eye + (way * flying_speed_ * steering.seconds) -
                    sight.span(steering.pan, glm::distance(camera.eye, camera.look_at)));
    }
}

void Navigator::turn(const glm::dvec2& radians) {
    const glm::dvec3 way = camera.look_at - camera.eye;
    const double heading = std::atan2(way.x, -way.z) + radians.x;
    const double pitch = std::clamp(pitch_of(way) - radians.y, -steepest_look, steepest_look);
    const glm::dvec3 turned =
        glm::length(way) * glm::dvec3(std::sin(heading) * std::cos(pitch), std::sin(pitch),
                                      -std::cos(heading) * std::cos(pitch));
    if (gait == Gait::orbit) {
        camera.eye = camera.look_at - turned;
    } else {
        camera.look_at = camera.eye + turned;
    }
    camera.up = upwards;
}

void Navigator::zoom(double notches) {
    const auto scaled = [&](double value, double power) {
        return std::clamp(value * std::pow(growth_per_notch, power), 1e-4, 1e7);
    };
    if (gait == Gait::fly) {
        flying_speed_ = scaled(flying_speed_, notches);
    } else if (camera.projection == Projection::orthographic) {
        camera.orthographic_height = scaled(camera.orthographic_height, -notches);
    } else if (gait == Gait::orbit) {
        const glm::dvec3 back = camera.eye - camera.look_at;
        camera.eye = camera.look_at + (glm::normalize(back) * scaled(glm::length(back), -notches));
    }
}

void Navigator::move_eye_to(const glm::dvec3& eye) {
    camera.look_at += eye - camera.eye;
    camera.eye = eye;
}

} // namespace luxel::view
