#include "io/obj/faces.hpp"

#include "core/color.hpp"
#include "core/vectors.hpp"
#include "scene/triangulation.hpp"
#include "scene/voxel_grid.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <unordered_map>

namespace luxel::io::obj {
namespace {

template <typename Value>
using ByIndices = std::unordered_map<glm::ivec3, Value, scene::CoordinateHash>;

struct Face {
    std::span<const tinyobj::index_t> corners;
    int material = 0;
    /// 0 is none.
    int smoothing_group = 0;
};

std::vector<Face> list_faces(std::span<const tinyobj::shape_t> shapes,
                             std::span<const std::uint32_t> corner_counts) {
    std::vector<Face> faces;
    for (const tinyobj::shape_t& shape : shapes) {
        std::span<const tinyobj::index_t> rest = shape.mesh.indices;
        for (std::size_t face = 0; face < shape.mesh.material_ids.size(); ++face) {
            faces.push_back(
                {.corners = rest.first(corner_counts[faces.size()]),
                 .material = shape.mesh.material_ids[face],
                 .smoothing_group = static_cast<int>(shape.mesh.smoothing_group_ids[face])});
            rest = rest.subspan(faces.back().corners.size());
        }
    }
    return faces;
}

glm::vec3 vector_at(const std::vector<float>& values, int index) {
    return glm::make_vec3(&values[3 * static_cast<std::size_t>(index)]);
}

/// Turns OBJ's separately indexed attributes into shared vertices.
class PrimitiveBuilder {
public:
    PrimitiveBuilder(const tinyobj::attrib_t& vertices, std::span<const Face> faces)
        : vertices_(&vertices) {
        const bool bytes =
            std::ranges::any_of(vertices.colors, [](float value) { return value > 1.0F; });
        color_to_bytes_ = bytes ? 1.0F : 255.0F;
        for (const Face& face : faces) {
            if (face.smoothing_group != 0 && face.corners.front().normal_index < 0) {
                add_to_smooth_normals(face);
            }
        }
    }

    void add(const Face& face) {
        Growing& growing = growing_[face.material];
        std::vector<std::uint32_t> indices;
        std::vector<glm::vec3> outline;
        for (const tinyobj::index_t& corner : face.corners) {
            indices.push_back(vertex_for(growing, corner, face.smoothing_group));
            outline.push_back(position(corner));
        }
        for (const glm::uvec3& triangle : scene::triangulate(outline)) {
            growing.primitive.triangles.emplace_back(indices[triangle.x], indices[triangle.y],
                                                     indices[triangle.z]);
        }
    }

    [[nodiscard]] std::map<int, scene::Primitive> build() && {
        std::map<int, scene::Primitive> primitives;
        for (auto& [material, growing] : growing_) {
            std::vector<glm::vec3>& normals = growing.primitive.normals;
            if (std::ranges::count(normals, glm::vec3(0.0F)) == std::ssize(normals)) {
                normals.clear();
            }
            primitives.emplace(material, std::move(growing.primitive));
        }
        return primitives;
    }

private:
    struct Growing {
        scene::Primitive primitive;
        ByIndices<std::uint32_t> vertex_indices;
    };

    [[nodiscard]] glm::vec3 position(const tinyobj::index_t& corner) const {
        return vector_at(vertices_->vertices, corner.vertex_index);
    }

    /// Weighs faces by their area.
    void add_to_smooth_normals(const Face& face) {
        const glm::dvec3 first = position(face.corners.front());
        glm::dvec3 area(0.0);
        for (std::size_t corner = 2; corner < face.corners.size(); ++corner) {
            area += glm::cross(glm::dvec3(position(face.corners[corner - 1])) - first,
                               glm::dvec3(position(face.corners[corner])) - first);
        }
        for (const tinyobj::index_t& corner : face.corners) {
            smooth_normals_.try_emplace({corner.vertex_index, face.smoothing_group, 0}, 0.0)
                .first->second += area;
        }
    }

    [[nodiscard]] glm::vec3 normal(const tinyobj::index_t& corner, int smoothing_group) const {
        if (corner.normal_index >= 0) {
            return unit_or_zero(vector_at(vertices_->normals, corner.normal_index));
        }
        const auto smooth = smooth_normals_.find({corner.vertex_index, smoothing_group, 0});
        return smooth == smooth_normals_.end() ? glm::dvec3(0.0) : unit_or_zero(smooth->second);
    }

    /// V runs upwards in OBJ, and downwards in a scene.
    [[nodiscard]] glm::vec2 uv(const tinyobj::index_t& corner) const {
        if (corner.texcoord_index < 0) {
            return glm::vec2(0.0F);
        }
        const float* stored =
            &vertices_->texcoords[2 * static_cast<std::size_t>(corner.texcoord_index)];
        return {stored[0], 1.0F - stored[1]};
    }

    std::uint32_t vertex_for(Growing& growing, const tinyobj::index_t& corner,
                             int smoothing_group) {
        scene::Primitive& primitive = growing.primitive;
        const int normal_key = corner.normal_index >= 0 ? corner.normal_index : ~smoothing_group;
        const auto [entry, is_new] = growing.vertex_indices.try_emplace(
            {corner.vertex_index, corner.texcoord_index, normal_key},
            static_cast<std::uint32_t>(primitive.positions.size()));
        if (is_new) {
            primitive.positions.push_back(position(corner));
            primitive.normals.push_back(normal(corner, smoothing_group));
            if (!vertices_->texcoords.empty()) {
                primitive.uv_sets[0].push_back(uv(corner));
            }
            if (!vertices_->colors.empty()) {
                const glm::vec3 bytes =
                    vector_at(vertices_->colors, corner.vertex_index) * color_to_bytes_;
                primitive.colors.emplace_back(linear_from_srgb8(glm::clamp(bytes, 0.0F, 255.0F)),
                                              1.0F);
            }
        }
        return entry->second;
    }

    const tinyobj::attrib_t* vertices_;
    /// Vertex colours are sRGB, from 0 to either 1 or 255.
    float color_to_bytes_ = 1.0F;
    /// By position and smoothing group.
    ByIndices<glm::dvec3> smooth_normals_;
    std::map<int, Growing> growing_;
};

} // namespace

std::map<int, scene::Primitive>
primitives_by_material(const tinyobj::attrib_t& vertices, std::span<const tinyobj::shape_t> shapes,
                       std::span<const std::uint32_t> corner_counts) {
    const std::vector<Face> faces = list_faces(shapes, corner_counts);
    PrimitiveBuilder builder(vertices, faces);
    for (const Face& face : faces) {
        builder.add(face);
    }
    return std::move(builder).build();
}

} // namespace luxel::io::obj
