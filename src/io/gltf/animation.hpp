#pragma once

#include "io/gltf/document.hpp"

#include <map>
#include <string_view>
#include <vector>

namespace luxel::io::gltf {

/// Animated values, by node and by property: translation, rotation, scale or weights.
using Pose = std::map<std::pair<std::size_t, std::string_view>, std::vector<double>>;

/// Plays the file's animations together, each holding its first and last keys. One that drives a
/// property which an earlier one drives is an alternative take, and is left out.
[[nodiscard]] Pose pose_at(const Document& document, double seconds);

} // namespace luxel::io::gltf
