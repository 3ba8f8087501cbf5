#pragma once

#include "io/gltf/accessor.hpp"

#include <glm/vec3.hpp>

#include <map>
#include <optional>
#include <vector>

namespace luxel::io::gltf {

/// Whether a primitive is a list, strip or fan of triangles, and not points or lines.
[[nodiscard]] bool is_surface(const JsonValue& primitive);

/// How many triangles a surface's accessors claim, before any data is read.
[[nodiscard]] std::uint64_t declared_triangles(const Document& document,
                                               const JsonValue& primitive);

/// A surface's triangles and the way to its vertex data, compressed or not. Primitives often share
/// one large array of vertices, so it numbers anew the ones that it uses.
class Geometry {
public:
    Geometry(const Document& document, JsonValue primitive);

    [[nodiscard]] const JsonValue& json() const { return json_; }
    [[nodiscard]] const std::vector<glm::uvec3>& triangles() const { return triangles_; }
    /// For each vertex, its element in the accessors.
    [[nodiscard]] const std::vector<std::uint32_t>& elements() const { return elements_; }

    /// Each is checked to have an element for every vertex.
    [[nodiscard]] std::optional<Accessor> attribute(std::string_view semantic) const;
    [[nodiscard]] std::optional<Accessor> displacement(const JsonValue& morph_target,
                                                       std::string_view semantic) const;

private:
    [[nodiscard]] std::optional<Accessor> find(std::string_view semantic) const;
    [[nodiscard]] std::vector<std::uint32_t> read_corners() const;
    void renumber(std::vector<std::uint32_t>& corners);

    const Document* document_;
    JsonValue json_;
    std::map<std::string, Accessor, std::less<>> decompressed_;
    std::size_t element_count_ = 0;
    std::vector<glm::uvec3> triangles_;
    std::vector<std::uint32_t> elements_;
};

} // namespace luxel::io::gltf
