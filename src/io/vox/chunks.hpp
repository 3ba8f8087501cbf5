#pragma once

#include "io/vox/dict.hpp"

#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

namespace luxel::io::vox {

/// Palette indices run from 1 to this; 0 is an empty cell.
inline constexpr std::size_t color_count = 255;

/// sRGB and an unused alpha. Entry i colours palette index i + 1.
using Palette = std::array<glm::u8vec4, color_count>;

struct Voxel {
    glm::u8vec3 position;
    std::uint8_t color;
};

struct Model {
    glm::ivec3 size{0};
    /// All lie within `size`, and none is empty.
    std::vector<Voxel> voxels;
};

/// An nTRN, nGRP or nSHP chunk. Each kind leaves the others' fields empty.
struct Node {
    struct ModelKey {
        std::int32_t model = 0;
        Dict attributes;
    };

    std::int32_t id = 0;
    bool hidden = false;
    std::optional<std::int32_t> layer;
    std::vector<std::int32_t> children;
    std::vector<Dict> transform_keys;
    std::vector<ModelKey> model_keys;
};

/// A .vox file's chunks, in its own Z-up space. Ids that refer to other chunks are not yet checked.
struct File {
    std::int32_t version = 0;
    std::vector<Model> models;
    /// A PACK chunk makes the models the frames of an animation.
    bool models_are_frames = false;
    std::vector<Node> nodes;
    std::set<std::int32_t> hidden_layers;
    std::optional<Palette> palette;
    /// By palette index. MATT chunks are translated to MATL's keys.
    std::map<std::int32_t, Dict> materials;
    /// By slot.
    std::map<std::int32_t, Dict> cameras;
    /// From rOBJ and its forerunners, rLIT and rDIS.
    std::vector<Dict> render_settings;
    Dict meta;
};

/// Throws an InputError that names the cause.
[[nodiscard]] File parse_file(std::string_view bytes);

/// From a file's Z-up space to the world's Y-up one.
[[nodiscard]] inline glm::dvec3 to_y_up(const glm::dvec3& point) {
    return {point.x, point.z, -point.y};
}

} // namespace luxel::io::vox
