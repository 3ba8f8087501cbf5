#include "shade/light_bounds.hpp"

#include <glm/geometric.hpp>
#include <glm/packing.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <bit>

namespace luxel::shade {
namespace {

/// The most that a direction within `angle` of `axis` has along each positive axis.
glm::vec3 cone_reach(const glm::vec3& axis, float angle) {
    const glm::vec3 gap = glm::acos(glm::clamp(axis, -1.0F, 1.0F)) - angle;
    return glm::max(glm::cos(glm::max(gap, 0.0F)), 0.0F);
}

/// The high half of the least float that is at least `value` and has a low half of zero.
std::uint32_t high_half(float value) {
    return (std::bit_cast<std::uint32_t>(value) + 0xFFFFU) >> 16U;
}

std::uint32_t pack_shares(const glm::vec3& shares) {
    const glm::uvec3 bytes(glm::ceil(shares * 255.0F));
    return bytes.x | (bytes.y << 8U) | (bytes.z << 16U);
}

LightBounds unpack_node(const shared::LightNode& node) {
    const auto low = [](std::uint32_t halves) { return std::bit_cast<float>(halves << 16U); };
    const auto high = [&](std::uint32_t halves) { return low(halves >> 16U); };
    const glm::vec3 half_sides{low(node.halves.x), high(node.halves.x), low(node.halves.y)};
    const auto intensities = [&](std::uint32_t shares) {
        return high(node.halves.y) * glm::vec3(glm::unpackUnorm4x8(shares));
    };
    return {node.centre - half_sides, node.centre + half_sides, intensities(node.intensities.x),
            intensities(node.intensities.y)};
}

} // namespace

float area_of(const Emitter& emitter) {
    if (!emitter.is_area()) {
        return 0.0F;
    }
    const float spanned = glm::length(glm::cross(emitter.edge1, emitter.edge2));
    return emitter.shape == Emitter::Shape::triangle ? 0.5F * spanned : spanned;
}

LightBounds bounds_of(const Emitter& emitter) {
    const float strength = glm::dot(emitter.emission, glm::vec3(1.0F / 3.0F));
    const glm::vec3& start = emitter.position;
    if (emitter.shape == Emitter::Shape::point) {
        // A unit vector's three sizes add up to 3/2 on average.
        const glm::vec3 even(strength * (2.0F / 3.0F));
        return {start, start, even, even};
    }
    if (emitter.shape == Emitter::Shape::spot) {
        return {start, start, strength * cone_reach(emitter.direction, emitter.outer_angle),
                strength * cone_reach(-emitter.direction, emitter.outer_angle)};
    }
    const bool is_triangle = emitter.shape == Emitter::Shape::triangle;
    const glm::vec3 across = is_triangle ? glm::vec3(0.0F) : emitter.edge1 + emitter.edge2;
    const glm::vec3 front =
        glm::cross(emitter.edge1, emitter.edge2) * (is_triangle ? 0.5F * strength : strength);
    const glm::vec3 back = emitter.two_sided ? -front : glm::vec3(0.0F);
    return {.low = start + glm::min(glm::min(emitter.edge1, emitter.edge2), glm::min(across, 0.0F)),
            .high =
                start + glm::max(glm::max(emitter.edge1, emitter.edge2), glm::max(across, 0.0F)),
            .towards_plus = glm::max(front, back),
            .towards_minus = glm::max(-front, -back)};
}

shared::LightNode pack_node(const LightBounds& bounds, std::uint32_t link) {
    const glm::vec3 centre = 0.5F * (bounds.low + bounds.high);
    const glm::vec3 half_sides = glm::max(bounds.high - centre, centre - bounds.low);
    const glm::vec3 most = glm::max(bounds.towards_plus, bounds.towards_minus);
    const float greatest = std::max({most.x, most.y, most.z});
    return {.centre = centre,
            .link = link,
            .halves = {high_half(half_sides.x) | (high_half(half_sides.y) << 16U),
                       high_half(half_sides.z) | (high_half(greatest) << 16U)},
            .intensities = {pack_shares(bounds.towards_plus / greatest),
                            pack_shares(bounds.towards_minus / greatest)}};
}

shared::LightNode join_nodes(const shared::LightNode& first, const shared::LightNode& second,
                             std::uint32_t link) {
    LightBounds both;
    for (const LightBounds& one : {unpack_node(first), unpack_node(second)}) {
        if (one.power() > 0.0F) {
            both.include(one);
        }
    }
    return both.power() > 0.0F ? pack_node(both, link)
                               : shared::LightNode{.centre = first.centre, .link = link};
}

} // namespace luxel::shade
