#include "io/vox/dict.hpp"

#include "core/color.hpp"
#include "io/error_context.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace luxel::io::vox {
namespace {

// Just beyond int32. Sums along the deepest allowed graph then stay exact in a double.
constexpr double max_magnitude = 0x1p31;

} // namespace

std::string_view Dict::text(std::string_view key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? std::string_view() : found->second;
}

std::optional<double> Dict::number(std::string_view key) const {
    if (!has(key)) {
        return std::nullopt;
    }
    double result = 0.0;
    parse(key, {&result, 1});
    return result;
}

std::optional<float> Dict::clamped(std::string_view key, float low, float high) const {
    const std::optional<double> stored = number(key);
    if (!stored) {
        return std::nullopt;
    }
    const auto value = static_cast<float>(*stored);
    const float used = std::clamp(value, low, high);
    if (used != value) {
        warn(fmt::format("the setting {} is {}, outside {} to {}; using {}", key, value, low, high,
                         used));
    }
    return used;
}

std::optional<glm::vec3> Dict::color(std::string_view key) const {
    const std::optional<glm::dvec3> channels = vector<3>(key);
    if (!channels) {
        return std::nullopt;
    }
    if (glm::clamp(*channels, 0.0, 255.0) != *channels) {
        throw InputError(fmt::format("the colour {} has a channel outside 0 to 255", key));
    }
    return linear_from_srgb8(*channels);
}

void Dict::parse(std::string_view key, std::span<double> numbers) const {
    const std::string_view value = text(key);
    const char* const end = value.data() + value.size();
    const auto skip_spaces = [end](const char* from) {
        return std::find_if(from, end, [](char letter) { return letter != ' '; });
    };
    const char* next = skip_spaces(value.data());
    bool valid = true;
    for (double& number : numbers) {
        const auto [stop, error] = std::from_chars(next, end, number);
        valid = valid && error == std::errc() && std::abs(number) <= max_magnitude;
        next = skip_spaces(stop);
    }
    if (!valid || next != end) {
        throw InputError(fmt::format("{} must hold {} number{} within ±{:.0f}", key, numbers.size(),
                                     numbers.size() == 1 ? "" : "s", max_magnitude));
    }
}

} // namespace luxel::io::vox
