#pragma once

#include "core/light_limits.hpp"
#include "io/gltf/transforms.hpp"
#include "io/scene_file/field.hpp"
#include "luxel/camera.hpp"
#include "luxel/environment.hpp"

#include <glm/mat4x3.hpp>

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

// What several parts of a scene file hold. `keys` are those that the object may also have.
namespace luxel::io::scene_file {

inline constexpr Range light_range{0.0, brightest_light};

void refuse_together(const Field& field, std::string_view key,
                     std::initializer_list<std::string_view> others);

[[nodiscard]] std::string read_index_or_name(const Field& field);

/// From the keys "translation", "rotation" and "scale".
[[nodiscard]] gltf::Trs read_trs(const Field& field);
/// From those or "matrix".
[[nodiscard]] glm::dmat4x3 read_transform(const Field& field);

[[nodiscard]] Camera read_camera(const Field& field, std::vector<std::string_view> keys);
[[nodiscard]] Sun read_sun(const Field& field, std::vector<std::string_view> keys);

} // namespace luxel::io::scene_file
