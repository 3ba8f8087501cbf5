#include "io/vox/keyframes.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <iterator>

namespace luxel::io::vox {
namespace {

template <typename Value> using Track = std::map<double, Value>;

double frame_of(const Dict& key) {
    return key.number("_f").value_or(0.0);
}

/// The last key at or before `frame`, else the first of a track that is not empty.
template <typename Value> auto held_key(const Track<Value>& track, double frame) {
    const auto next = track.upper_bound(frame);
    return next == track.begin() ? next : std::prev(next);
}

/// Bits 0-1 and 2-3 give the nonzero column of rows 0 and 1; bits 4-6 negate the rows.
glm::dmat3 rotation_of(const Dict& key) {
    constexpr double identity = 4.0;
    const double stored = key.number("_r").value_or(identity);
    const auto bits = static_cast<int>(glm::clamp(stored, 0.0, 127.0));
    const int first = bits & 3;
    const int second = (bits >> 2) & 3;
    if (bits != stored || first == 3 || second == 3 || first == second) {
        throw InputError(fmt::format("_r is {}, which is none of the 48 orientations", stored));
    }
    const glm::ivec3 columns{first, second, 3 - first - second};
    glm::dmat3 rotation(0.0);
    for (int row = 0; row < 3; ++row) {
        rotation[columns[row]][row] = (bits & (16 << row)) != 0 ? -1.0 : 1.0;
    }
    return rotation;
}

} // namespace

Transform transform_at(const Node& node, double frame) {
    Track<Transform> track;
    for (const Dict& key : node.transform_keys) {
        track[frame_of(key)] = {.rotation = rotation_of(key),
                                .translation = key.vector<3>("_t").value_or(glm::dvec3(0.0))};
    }
    if (track.empty()) {
        return {};
    }
    const auto held = held_key(track, frame);
    Transform transform = held->second;
    if (const auto next = std::next(held); next != track.end() && frame > held->first) {
        const double progress = (frame - held->first) / (next->first - held->first);
        transform.translation =
            glm::round(glm::mix(transform.translation, next->second.translation, progress));
    }
    return transform;
}

std::optional<std::int32_t> model_at(const Node& node, double frame) {
    Track<std::int32_t> track;
    for (const Node::ModelKey& key : node.model_keys) {
        track.emplace(frame_of(key.attributes), key.model);
    }
    return track.empty() ? std::nullopt : std::optional(held_key(track, frame)->second);
}

} // namespace luxel::io::vox
