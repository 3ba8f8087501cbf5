#include "scene/terrain/landscape.hpp"

#include "scene/terrain/noise.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace luxel::scene::terrain {
namespace {

/// Each square of 512 may have a town, whose outskirts end well within it.
constexpr int region_shift = 9;
constexpr int furthest_from_middle = 40;
constexpr int widest_town = 130;
constexpr float outskirts = 70.0F;
constexpr float highest_town = 125.0F;

float rolling(glm::vec2 point, int octaves, int seed) {
    float sum = 0.0F;
    float weight = 1.0F;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += weight * noise(point, seed);
        weight *= 0.45F;
        point = next_octave(point);
    }
    return sum;
}

/// From 0 to about 1. Crests are sharp and rough, and valleys smooth.
float ridged(glm::vec2 point, int seed) {
    float sum = 0.0F;
    float weight = 0.6F;
    for (int octave = 0; octave < 6; ++octave) {
        const float crest = std::max(1.0F - std::abs(noise(point, seed)), 0.0F);
        sum += weight * crest * crest;
        weight *= 0.25F + (0.3F * crest);
        point = next_octave(point);
    }
    return sum;
}

float wild_height(const glm::vec2& place) {
    const glm::vec2 point =
        place + (50.0F * glm::vec2(noise(place / 310.0F, 1), noise(place / 310.0F, 2)));
    const float lowland =
        74.0F + (26.0F * noise(point / 830.0F, 3)) + (24.0F * rolling(point / 290.0F, 5, 4));
    const float range = glm::smoothstep(0.05F, 0.75F, rolling(point / 1150.0F, 2, 5));
    return lowland + (range > 0.0F ? 230.0F * range * ridged(point / 430.0F, 6) : 0.0F);
}

std::optional<Town> town_in(const glm::ivec2& region) {
    Dice dice({region.x, 1, region.y});
    const glm::ivec2 shift{dice.between(-furthest_from_middle, furthest_from_middle),
                           dice.between(-furthest_from_middle, furthest_from_middle)};
    const bool is_first = region == glm::ivec2(0);
    const glm::ivec2 centre = is_first ? region : (region * (1 << region_shift)) + shift;
    const float height = wild_height(centre);
    if (!is_first && (height < water_level - 4.0F || height > highest_town)) {
        return std::nullopt;
    }
    return Town{.centre = centre,
                .level = std::max(height, water_level + 10.0F),
                .radius =
                    static_cast<float>(is_first ? widest_town : dice.between(80, widest_town))};
}

} // namespace

glm::ivec2 Town::lot_at(const glm::ivec2& place) const {
    return glm::floor((glm::vec2(place - centre) + 0.5F) / float{lot_side});
}

bool Town::has_lot(const glm::ivec2& lot) const {
    return glm::length(glm::vec2(lot) + 0.5F) * lot_side < radius;
}

bool Town::has_street_at(const glm::ivec2& place) const {
    const glm::ivec2 low = lot_at(place - street_half_width);
    const glm::ivec2 high = lot_at(place + street_half_width);
    return low != high &&
           (has_lot(low) || has_lot(high) || has_lot({low.x, high.y}) || has_lot({high.x, low.y}));
}

Landscape::Landscape(const glm::ivec2& place)
    : town_(town_in((place + (1 << (region_shift - 1))) >> region_shift)) {}

Landscape::Spot Landscape::at(const glm::ivec2& place) const {
    const glm::vec2 point(place);
    Spot spot{.height = wild_height(point),
              .fold = deepest_fold * glm::clamp(0.5F * rolling(point / 240.0F, 3, 7), -1.0F, 1.0F),
              .lushness = glm::smoothstep(-0.7F, 0.7F, rolling(point / 210.0F, 3, 8))};
    if (town_) {
        const float beyond = glm::distance(point, glm::vec2(town_->centre)) - town_->radius;
        spot.tameness = 1.0F - glm::smoothstep(0.0F, outskirts, beyond);
        spot.height = glm::mix(spot.height, town_->level, 0.8F * spot.tameness);
    }
    spot.height = glm::clamp(spot.height, 16.0F, world_height - 1.0F);
    return spot;
}

} // namespace luxel::scene::terrain
