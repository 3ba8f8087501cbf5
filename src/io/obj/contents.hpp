#pragma once

#include "luxel/scene.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace luxel::io::obj {

/// Indices from 0 into the lists of Vertices. Those that are left out are negative.
struct Corner {
    std::int32_t position = 0;
    std::int32_t uv = -1;
    /// Without one: -1 less the face's smoothing group.
    std::int32_t normal = -1;
};

/// Stands in for the colour of a vertex that has none, where others have one.
inline constexpr glm::vec3 no_color{std::numeric_limits<float>::lowest()};

struct Vertices {
    /// Far from zero, as on a map, floats would be too coarse. The positions count from here.
    glm::dvec3 origin{0.0};
    std::vector<glm::vec3> positions;
    /// As written, for every position or for none.
    std::vector<glm::vec3> colors;
    /// V runs downwards, as in a scene.
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec3> normals;
};

struct Faces {
    std::vector<Corner> corners;
    /// How many of them each face has: three or more.
    std::vector<std::uint32_t> sizes;
};

/// What an OBJ file says. Every index is in range.
struct Contents {
    Vertices vertices;
    /// By the name of their material, which is empty for none.
    std::map<std::string, Faces> faces;
    /// The names of MTL files, in order.
    std::vector<std::string> libraries;
};

/// Reads parts of the text in parallel. Throws an InputError that names the line and the cause.
[[nodiscard]] Contents parse_contents(std::string_view file, const LoadOptions& options);

} // namespace luxel::io::obj
