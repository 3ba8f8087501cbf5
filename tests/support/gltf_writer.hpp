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

template <typename T> [[nodiscard]] std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// A PNG file of one row of RGBA texels.
[[nodiscard]] std::string png_of(const std::vector<glm::ivec4>& texels);

/// Makes glTF files from fragments of JSON, and checks nothing, so that they can be broken ones.
/// Fragments use single quotes, and `members` are an object's without its braces. Each array's
/// items are numbered in the order of the calls.
class GltfWriter {
public:
    /// A member of the top-level object.
    GltfWriter& set(const std::string& key, std::string_view value);
    /// An object in a top-level array.
    GltfWriter& add(const std::string& array, std::string_view members);

    /// A buffer view.
    GltfWriter& view(std::string_view bytes, std::string_view members = {});
    /// An accessor with a view of its own. `type` is SCALAR, VEC2, VEC3, VEC4 or MAT4.
    GltfWriter& floats(std::string_view type, const std::vector<float>& values);
    GltfWriter& shorts(std::string_view type, const std::vector<std::uint16_t>& values,
                       std::string_view members = {});
    /// An accessor of the positions (0, 0, 0), (1, 0, 0) and (0, 1, 0).
    GltfWriter& triangle();
    /// A mesh of one primitive.
    GltfWriter& mesh(std::string_view members = "'attributes':{'POSITION':0}");
    GltfWriter& node(std::string_view members = "'mesh':0");
    /// A view, an image and a texture.
    GltfWriter& texture(std::string_view image_file, std::string_view members = {});

    [[nodiscard]] std::string glb() const;
    /// A .gltf file that finds `buffer()` at the URI.
    [[nodiscard]] std::string gltf(std::string_view uri) const;
    [[nodiscard]] const std::string& buffer() const { return buffer_; }

private:
    GltfWriter& accessor(std::string_view type, int component_type, std::size_t components,
                         std::string_view members);
    [[nodiscard]] std::string json(std::string_view buffer_members) const;

    std::map<std::string, std::string> members_{{"asset", "{'version':'2.0'}"}};
    std::map<std::string, std::vector<std::string>> arrays_;
    std::string buffer_;
};

/// Loads `bytes`, of either kind, from a temporary file named model.glb.
[[nodiscard]] scene::Snapshot load_glb(std::string_view bytes, const LoadOptions& options = {});

[[nodiscard]] inline scene::Snapshot load_glb(const GltfWriter& file,
                                              const LoadOptions& options = {}) {
    return load_glb(file.glb(), options);
}

/// The world position of every triangle's corners, in order.
[[nodiscard]] std::vector<glm::vec3> corners_of(const scene::Snapshot& world);

} // namespace luxel::testing
