#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>

namespace luxel::scene::terrain {

/// Random bits that are always the same for one place.
[[nodiscard]] inline std::uint32_t hash(const glm::ivec3& place) {
    const glm::uvec3 bits(place);
    std::uint32_t mixed = (bits.x * 0x8DA6B343U) + (bits.y * 0xD8163841U) + (bits.z * 0xCB1AB31FU);
    mixed = (mixed ^ (mixed >> 15U)) * 0x2C1B3C6DU;
    mixed = (mixed ^ (mixed >> 13U)) * 0x297A2D39U;
    return mixed ^ (mixed >> 16U);
}

/// A sequence of whole numbers that is always the same for one place.
class Dice {
public:
    explicit Dice(const glm::ivec3& place) : seed_(static_cast<int>(hash(place))) {}

    /// Both are included.
    int between(int least, int most) {
        return least + static_cast<int>(hash({seed_, ++throws_, 0}) % (most - least + 1));
    }
    bool one_in(int count) { return between(1, count) == 1; }

private:
    int seed_;
    int throws_ = 0;
};

/// The four bytes of a hash, each from -1 to 1.
[[nodiscard, gnu::always_inline]] inline glm::vec4 signed_bytes(std::uint32_t bits) {
    const auto byte = [&](unsigned shift) { return static_cast<std::int8_t>(bits >> shift); };
    return glm::vec4(byte(0), byte(8), byte(16), byte(24)) * (1.0F / 128.0F);
}

template <typename Vector> [[nodiscard]] Vector eased(const Vector& share) {
    return share * share * (3.0F - (2.0F * share));
}

/// Gradient noise with about one bump in a unit. It seldom leaves -1 to 1.
[[nodiscard]] inline float noise(const glm::vec2& point, int seed) {
    const glm::vec2 low = glm::floor(point);
    const glm::vec2 within = point - low;
    const auto from = [&](int x, int z) {
        const glm::ivec2 corner = glm::ivec2(low) + glm::ivec2(x, z);
        return glm::dot(glm::vec2(signed_bytes(hash({corner.x, seed, corner.y}))),
                        within - glm::vec2(x, z));
    };
    const glm::vec2 share = eased(within);
    return 2.0F * glm::mix(glm::mix(from(0, 0), from(1, 0), share.x),
                           glm::mix(from(0, 1), from(1, 1), share.x), share.y);
}

/// Four independent fields of value noise, each from -1 to 1.
[[nodiscard]] inline glm::vec4 noises(const glm::vec3& point) {
    const glm::vec3 low = glm::floor(point);
    const glm::vec3 share = eased(point - low);
    const auto row = [&](int y, int z) {
        const glm::ivec3 start = glm::ivec3(low) + glm::ivec3(0, y, z);
        return glm::mix(signed_bytes(hash(start)), signed_bytes(hash(start + glm::ivec3(1, 0, 0))),
                        share.x);
    };
    return glm::mix(glm::mix(row(0, 0), row(1, 0), share.y),
                    glm::mix(row(0, 1), row(1, 1), share.y), share.z);
}

/// Twice as fine, and turned so that no two octaves line up.
[[nodiscard]] inline glm::vec2 next_octave(const glm::vec2& point) {
    return {(1.6F * point.x) - (1.2F * point.y) + 7.3F, (1.2F * point.x) + (1.6F * point.y) - 3.1F};
}

} // namespace luxel::scene::terrain
