#include "io/gltf/animation.hpp"

#include "io/error_context.hpp"
#include "io/gltf/accessor.hpp"
#include "io/gltf/transforms.hpp"
#include "io/limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace luxel::io::gltf {
namespace {

/// Channels may share one sampler of any width.
constexpr std::size_t max_animated_values = 1U << 24U;

/// The two keys around a time. Outside the animation they are the same one.
struct Interval {
    std::size_t before;
    std::size_t after;
    double duration = 0.0;
    double fraction = 0.0;
};

Interval interval_at(const Accessor& times, double seconds) {
    const auto time = [&](std::size_t key) { return double{times.finite_vector(key).x}; };
    // Key times are floats, so "0.1" must reach the key that was written as 0.1.
    const double rounded = static_cast<float>(seconds);
    const auto keys = std::views::iota(std::size_t{0}, times.size());
    const auto after =
        static_cast<std::size_t>(std::ranges::upper_bound(keys, rounded, {}, time) - keys.begin());
    if (after == 0 || after == times.size()) {
        const std::size_t end = std::min(after, times.size() - 1);
        return {end, end};
    }
    const double duration = time(after) - time(after - 1);
    return {after - 1, after, duration, (rounded - time(after - 1)) / duration};
}

/// `components` is that of the output's elements; a key of morph weights has one for each target.
std::vector<double> sample(const Document& document, const JsonValue& sampler, int components,
                           double seconds, std::uint64_t& value_count) {
    const std::string_view interpolation = sampler["interpolation"].text("LINEAR");
    const bool cubic = interpolation == "CUBICSPLINE";
    const bool step = interpolation == "STEP";
    if (!cubic && !step && interpolation != "LINEAR") {
        sampler["interpolation"].fail(in_quotes(interpolation) + " is not an interpolation");
    }
    const Accessor times(document, sampler["input"]);
    const Accessor output(document, sampler["output"]);
    times.expect_components(1);
    output.expect_components(components);
    if (times.size() == 0) {
        times.fail("an animation needs at least one key");
    }
    // A cubic key is an in-tangent, a value and an out-tangent.
    const std::size_t parts = cubic ? 3 : 1;
    const std::size_t width = components == 1 ? output.size() / (times.size() * parts) : 1;
    output.expect_size(times.size() * parts * width);
    add_within(value_count, width, max_animated_values, "animated values", sampler);

    const auto [before, after, duration, t] = interval_at(times, seconds);
    std::vector<double> values;
    for (std::size_t element = 0; element < width; ++element) {
        const auto part = [&](std::size_t key, std::size_t which) {
            return glm::dvec4(output.finite_vector((((key * parts) + which) * width) + element));
        };
        glm::dvec4 value;
        if (cubic) {
            const double s = 1.0 - t;
            value = s * s * ((1.0 + 2.0 * t) * part(before, 1) + t * duration * part(before, 2)) +
                    t * t * ((1.0 + 2.0 * s) * part(after, 1) - s * duration * part(after, 0));
        } else if (step) {
            value = part(before, 0);
        } else if (components == 4) {
            const glm::dquat turn =
                glm::slerp(quaternion(part(before, 0)), quaternion(part(after, 0)), t);
            value = {turn.x, turn.y, turn.z, turn.w};
        } else {
            value = glm::mix(part(before, 0), part(after, 0), t);
        }
        for (int component = 0; component < components; ++component) {
            values.push_back(value[component]);
        }
    }
    return values;
}

} // namespace

Pose pose_at(const Document& document, double seconds) {
    const std::map<std::string_view, int> components{
        {"translation", 3}, {"rotation", 4}, {"scale", 3}, {"weights", 1}};
    Pose pose;
    bool lacking = false;
    std::uint64_t value_count = 0;
    for (const JsonValue& animation : document["animations"].items()) {
        const JsonValue samplers = animation["samplers"];
        Pose take;
        for (const JsonValue& channel : animation["channels"].items()) {
            const JsonValue target = channel["target"];
            const auto property = components.find(target["path"].text());
            if (property == components.end() || !target["node"]) {
                lacking = true;
                continue;
            }
            take[{index_in(document["nodes"], target["node"]), property->first}] =
                sample(document, samplers.item(index_in(samplers, channel["sampler"])),
                       property->second, seconds, value_count);
        }
        if (std::ranges::none_of(take, [&](const auto& one) { return pose.contains(one.first); })) {
            pose.merge(take);
        }
    }
    if (lacking) {
        warn("only nodes and morph weights are animated; other properties stay at rest");
    }
    return pose;
}

} // namespace luxel::io::gltf
