#include "model/false_color.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace luxel::view {
namespace {

enum class Scheme : std::uint8_t {
    light,
    color,
    direction,
    distance,
    id,
    motion,
    count,
    restart,
    share
};

constexpr float pixels_of_full_motion = 16.0F;
constexpr float log2_of_full_count = 9.0F;

// In the order of Restart.
constexpr auto restart_colors = std::to_array<glm::vec3>({{0.3F, 0.3F, 0.3F},
                                                          {1.0F, 0.1F, 0.1F},
                                                          {0.1F, 0.9F, 0.1F},
                                                          {0.2F, 0.3F, 1.0F},
                                                          {1.0F, 0.9F, 0.1F},
                                                          {1.0F, 0.1F, 1.0F},
                                                          {0.1F, 0.9F, 0.9F}});

Scheme scheme_of(Aov aov) {
    switch (aov) {
    case Aov::albedo:
    case Aov::diffuse_albedo:
    case Aov::specular_albedo:
        return Scheme::color;
    case Aov::normal:
    case Aov::shading_normal:
        return Scheme::direction;
    case Aov::depth:
    case Aov::view_depth:
    case Aov::diffuse_distance:
    case Aov::specular_distance:
    case Aov::mirror_distance:
        return Scheme::distance;
    case Aov::instance:
    case Aov::material:
        return Scheme::id;
    case Aov::motion:
        return Scheme::motion;
    case Aov::age:
    case Aov::samples:
        return Scheme::count;
    case Aov::restart:
        return Scheme::restart;
    case Aov::alpha:
    case Aov::roughness:
    case Aov::packed_normal:
        return Scheme::share;
    default:
        return Scheme::light;
    }
}

/// The lower quartile of the positive values, which misses with huge distances rarely reach.
float typical_distance(const Image& image) {
    constexpr std::size_t stride = 7;
    std::vector<float> distances;
    for (std::size_t index = 0; index < image.values.size(); index += stride) {
        if (image.values[index] > 0.0F) {
            distances.push_back(image.values[index]);
        }
    }
    const auto quartile = distances.begin() + (std::ssize(distances) / 4);
    std::ranges::nth_element(distances, quartile);
    return distances.empty() ? 1.0F : *quartile;
}

/// Neighbouring numbers get unlike colours, none of them dark.
glm::vec3 id_color(float id) {
    return 0.2F + (0.8F * glm::fract((id + 1.0F) * glm::vec3(0.8192F, 0.6710F, 0.5497F)));
}

glm::vec3 color_of(Scheme scheme, const glm::vec3& value, float scale) {
    switch (scheme) {
    case Scheme::light:
        return glm::sqrt(value * scale / (1.0F + (value * scale)));
    case Scheme::color:
        return glm::sqrt(value);
    case Scheme::direction:
        return 0.5F + (0.5F * value);
    case Scheme::distance:
        return glm::vec3(value.x > 0.0F ? scale / (scale + value.x) : 0.0F);
    case Scheme::id:
        return value.x == no_id ? glm::vec3(0.0F) : id_color(value.x);
    case Scheme::motion:
        return 0.5F + (0.5F * value / pixels_of_full_motion);
    case Scheme::count: {
        const float share = std::log2(std::max(value.x, 1.0F)) / log2_of_full_count;
        return {1.0F, share, share * share};
    }
    case Scheme::restart:
        return restart_colors.at(static_cast<std::size_t>(value.x) % restart_colors.size());
    case Scheme::share:
        break;
    }
    return value;
}

} // namespace

DisplayImage false_color(Aov aov, const Image& values, float exposure) {
    const Scheme scheme = scheme_of(aov);
    const float scale = scheme == Scheme::distance ? typical_distance(values) : std::exp2(exposure);
    const std::size_t next = values.channels == 1 ? 0 : 1;
    DisplayImage picture(values.width, values.height, 3);
    for (std::size_t pixel = 0; pixel < values.pixel_count(); ++pixel) {
        const float* first = &values.values[pixel * values.channels];
        const glm::vec3 color = color_of(scheme, {first[0], first[next], first[2 * next]}, scale);
        for (int channel = 0; channel < 3; ++channel) {
            const float level = color[channel] > 0.0F ? std::min(color[channel], 1.0F) : 0.0F;
            picture.values[(3 * pixel) + channel] = static_cast<std::uint8_t>(level * 255.5F);
        }
    }
    return picture;
}

std::string_view legend_of(Aov aov) {
    switch (scheme_of(aov)) {
    case Scheme::light:
        return "Light, at the picture's exposure.";
    case Scheme::direction:
        return "Red is +X, green +Y and blue +Z.";
    case Scheme::distance:
        return "Near is bright. None is black.";
    case Scheme::id:
        return "A colour for each number. None is black.";
    case Scheme::motion:
        return "Red grows to the right and green downwards, up to 16 pixels. Grey is still.";
    case Scheme::count:
        return "From red at 1, through yellow, to white at 512.";
    case Scheme::restart:
        return "Grey: start. Red: disocclusion. Green: depth. Blue: normal. Yellow: surface. "
               "Magenta: edit. Cyan: camera cut.";
    default:
        return "From black at 0 to white at 1.";
    }
}

} // namespace luxel::view
