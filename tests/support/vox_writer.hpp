#pragma once

#include "luxel/scene.hpp"
#include "scene/snapshot.hpp"

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace luxel::testing {

using VoxDict = std::map<std::string, std::string>;

/// The bytes of a .vox file's parts, for chunks that VoxWriter has no method for.
[[nodiscard]] std::string vox_integers(const std::vector<std::int32_t>& values);
[[nodiscard]] std::string vox_dict(const VoxDict& dict);

/// Makes .vox files, and checks nothing, so that they can be broken ones. Space is the file's: Z
/// up.
class VoxWriter {
public:
    explicit VoxWriter(std::int32_t version = 150) : version_(version) {}

    VoxWriter& chunk(std::string_view id, std::string_view content, std::string_view children = {});

    /// Each voxel is x, y, z and a palette index.
    VoxWriter& model(const glm::ivec3& size, const std::vector<glm::ivec4>& voxels);
    VoxWriter& solid_model(const glm::ivec3& size, int color = 1);
    /// sRGB, from palette index 1 on. The rest are black.
    VoxWriter& palette(const std::vector<glm::ivec3>& colors);
    VoxWriter& material(std::int32_t color, const VoxDict& properties);

    VoxWriter& transform(std::int32_t id, std::int32_t child,
                         const std::vector<VoxDict>& keys = {{}}, const VoxDict& attributes = {},
                         std::int32_t layer = -1);
    VoxWriter& group(std::int32_t id, const std::vector<std::int32_t>& children,
                     const VoxDict& attributes = {});
    VoxWriter& shape(std::int32_t id, std::int32_t model);
    /// A whole graph that shows `model` at each translation.
    VoxWriter& instances(std::int32_t model, const std::vector<glm::ivec3>& translations);
    /// Nodes `id` to `id` + `levels` - 1, which show node `id` + `levels` 2^`levels` times.
    VoxWriter& doubling_groups(std::int32_t id, std::int32_t levels);

    [[nodiscard]] std::string bytes() const;

private:
    std::int32_t version_;
    std::string chunks_;
};

/// Loads `bytes` from a temporary file named world.vox.
[[nodiscard]] scene::Snapshot load_vox(std::string_view bytes, const LoadOptions& options = {});

} // namespace luxel::testing
