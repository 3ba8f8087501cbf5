#include "surface/mesh_layout.hpp"

#include "io/limits.hpp"
#include "luxel/error.hpp"
#include "scene/shells.hpp"
#include "scene/solids.hpp"
#include "surface/linear_map.hpp"
#include "surface/octahedral.h"

#include <fmt/core.h>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/packing.hpp>
#include <glm/packing.hpp>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <optional>

namespace luxel::surface {
namespace {

template <typename Value>
Value attribute(const std::vector<Value>& values, std::size_t index,
                const Value& otherwise = Value(0.0F)) {
    return values.empty() ? otherwise : values[index];
}

shared::MeshVertex pack_vertex(const scene::Primitive& primitive, std::size_t index,
                               const glm::dmat4x3& bake) {
    const glm::vec3 normal = attribute(primitive.normals, index);
    const glm::vec4 tangent = attribute(primitive.tangents, index);
    return {.position = bake * glm::dvec4(primitive.positions[index], 1.0),
            .normal = shared::pack_octahedral(normal),
            .uv = attribute(primitive.uv_sets[0], index),
            .tangent = shared::pack_octahedral(tangent),
            .flags = (normal != glm::vec3(0.0F) ? shared::vertex_has_normal : 0) |
                     (glm::vec3(tangent) != glm::vec3(0.0F) ? shared::vertex_has_tangent : 0) |
                     (tangent.w < 0.0F ? shared::vertex_flips_bitangent : 0)};
}

shared::VertexExtras pack_extras(const scene::Primitive& primitive, std::size_t index) {
    const glm::vec4 color = attribute(primitive.colors, index, glm::vec4(1.0F));
    return {
        .second_uv = attribute(primitive.uv_sets[1], index),
        .color = {glm::packUnorm2x16({color.r, color.g}), glm::packUnorm2x16({color.b, color.a})}};
}

std::uint32_t flags_of(const scene::Primitive& primitive, const scene::Material& material) {
    const bool bounds_a_volume = scene::bounds_a_volume(material);
    const bool has_extras = !primitive.colors.empty() || !primitive.uv_sets[1].empty();
    return (has_extras ? shared::part_has_extras : 0) |
           (bounds_a_volume ? shared::part_is_solid : 0) |
           (material.alpha_mode != scene::AlphaMode::opaque ? shared::part_has_alpha : 0) |
           (material.double_sided || bounds_a_volume ? 0 : shared::part_is_one_sided);
}

template <typename Value> std::uint32_t grow(std::vector<Value>& values, std::size_t more) {
    const auto first = static_cast<std::uint32_t>(values.size());
    values.resize(values.size() + more);
    return first;
}

Body::Piece append_piece(MeshLayout& layout, const scene::Primitive& primitive, std::uint32_t flags,
                         const glm::dmat4x3& bake) {
    const std::size_t count = primitive.positions.size();
    const bool has_extras = (flags & shared::part_has_extras) != 0;
    const Body::Piece piece{.first_vertex = grow(layout.vertices, count),
                            .vertex_count = static_cast<std::uint32_t>(count),
                            .first_triangle = static_cast<std::uint32_t>(layout.triangles.size()),
                            .triangle_count =
                                static_cast<std::uint32_t>(primitive.triangles.size()),
                            .first_extras = grow(layout.extras, has_extras ? count : 0),
                            .flags = flags};
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
        layout.vertices[piece.first_vertex + index] = pack_vertex(primitive, index, bake);
        if (has_extras) {
            layout.extras[piece.first_extras + index] = pack_extras(primitive, index);
        }
    });
    // Mirroring turns the corners' order round, and the front must stay where it was.
    const bool mirrors = glm::determinant(glm::dmat3(bake)) < 0.0;
    for (const glm::uvec3& corners : primitive.triangles) {
        layout.triangles.push_back(mirrors ? glm::uvec3(corners.x, corners.z, corners.y) : corners);
    }
    return piece;
}

shared::MeshTransform describe(const glm::dmat4x3& placed) {
    const glm::dmat3 linear(placed);
    const double determinant = glm::determinant(linear);
    return {.render_from_normals =
                linear_map(glm::inverseTranspose(linear) * std::cbrt(std::abs(determinant))),
            .handedness = determinant < 0.0 ? -1.0F : 1.0F,
            .render_from_object = linear_map(linear),
            .translation = placed[3]};
}

glm::dmat4x3 render_from_object(const scene::MeshInstance& instance, const glm::dvec3& origin) {
    glm::dmat4x3 placed = instance.world_from_object;
    placed[3] -= origin;
    return placed;
}

/// What instances must have in common to share a body: their mesh, and their primitives' flags.
using Shape = std::pair<const scene::Mesh*, std::vector<std::uint32_t>>;

struct ShapeUse {
    std::size_t instances = 0;
    std::optional<std::uint32_t> body;
};

Shape shape_of(const scene::MeshInstance& instance, std::span<const scene::Material> materials) {
    Shape shape{instance.mesh.get(), {}};
    for (const scene::Primitive& primitive : instance.mesh->primitives) {
        shape.second.push_back(
            flags_of(primitive, materials[instance.material_base + primitive.material]));
    }
    return shape;
}

/// Lays out instances one at a time.
class Arranger {
public:
    Arranger(MeshLayout& layout, std::span<const scene::Material> materials)
        : layout_(&layout), materials_(materials) {}

    /// These come first, so that their parts are contiguous.
    void bake(const scene::MeshInstance& instance, std::uint32_t index,
              const glm::dmat4x3& placed) {
        if (layout_->bodies.empty()) {
            layout_->bodies.emplace_back();
            layout_->placements.emplace_back();
            layout_->has_baked = true;
        }
        Body& body = layout_->bodies.front();
        const std::size_t first = body.pieces.size();
        add_pieces(body, instance, shared::part_is_baked, placed);
        add_parts(std::span(body.pieces).subspan(first), instance, index);
    }

    void place(const scene::MeshInstance& instance, std::uint32_t index, const glm::dmat4x3& placed,
               std::optional<std::uint32_t>& shared_body) {
        if (!shared_body) {
            shared_body = static_cast<std::uint32_t>(layout_->bodies.size());
            const std::size_t first_vertex = layout_->vertices.size();
            Body& body = layout_->bodies.emplace_back();
            add_pieces(body, instance, 0, glm::dmat4x3(1.0));
            for (const auto& vertex : std::span(layout_->vertices).subspan(first_vertex)) {
                body.box.include(vertex.position);
            }
        }
        layout_->placement_of[index] = layout_->placements.size();
        layout_->placements.push_back(
            {*shared_body, static_cast<std::uint32_t>(layout_->parts.size()), placed});
        add_parts(layout_->bodies[*shared_body].pieces, instance, index);
        layout_->has_instancing = true;
    }

private:
    void add_pieces(Body& body, const scene::MeshInstance& instance, std::uint32_t flags,
                    const glm::dmat4x3& bake) {
        for (std::uint32_t rank = 0; rank < instance.mesh->primitives.size(); ++rank) {
            const scene::Primitive& primitive = instance.mesh->primitives[rank];
            const scene::Material& material =
                materials_[instance.material_base + primitive.material];
            const bool is_closed = scene::bounds_a_volume(material) && scene::is_closed(primitive);
            const Body::Piece whole = append_piece(*layout_, primitive,
                                                   flags | flags_of(primitive, material) |
                                                       (is_closed ? shared::part_is_closed : 0),
                                                   bake);
            for (std::uint32_t first = 0; first < whole.triangle_count;
                 first += most_triangles_at_once) {
                Body::Piece& piece = body.pieces.emplace_back(whole);
                piece.primitive = rank;
                piece.first_in_primitive = first;
                piece.first_triangle += first;
                piece.triangle_count =
                    std::min(most_triangles_at_once, whole.triangle_count - first);
            }
        }
    }

    void add_parts(std::span<const Body::Piece> pieces, const scene::MeshInstance& instance,
                   std::uint32_t index) {
        if (layout_->parts.size() + pieces.size() > io::max_placed_primitives) {
            throw InputError(
                fmt::format("the scene places more than {} primitives", io::max_placed_primitives));
        }
        for (const Body::Piece& piece : pieces) {
            layout_->parts.push_back(
                {.first_triangle = piece.first_triangle,
                 .first_vertex = piece.first_vertex,
                 .first_extras = piece.first_extras,
                 .flags = piece.flags,
                 .material = std::uint32_t{instance.material_base} +
                             instance.mesh->primitives[piece.primitive].material,
                 .instance = index,
                 .triangle_number = piece.first_triangle - pieces.front().first_triangle});
        }
    }

    MeshLayout* layout_;
    std::span<const scene::Material> materials_;
};

} // namespace

MeshLayout::MeshLayout(const scene::Snapshot& snapshot, std::span<const scene::Material> materials,
                       const glm::dvec3& origin)
    : placement_of(snapshot.meshes.size()) {
    std::map<Shape, ShapeUse> shapes;
    std::vector<ShapeUse*> uses;
    for (const scene::MeshInstance& instance : snapshot.meshes) {
        ++uses.emplace_back(&shapes[shape_of(instance, materials)])->instances;
    }
    std::size_t vertex_count = 0;
    std::size_t triangle_count = 0;
    for (const auto& [shape, use] : shapes) {
        for (const scene::Primitive& primitive : shape.first->primitives) {
            vertex_count += primitive.positions.size();
            triangle_count += primitive.triangles.size();
        }
    }
    vertices.reserve(vertex_count);
    triangles.reserve(triangle_count);

    Arranger arranger(*this, materials);
    const auto bakes = [&](std::size_t index) {
        return uses[index]->instances == 1 && !snapshot.meshes[index].is_mobile;
    };
    for (std::uint32_t index = 0; index < uses.size(); ++index) {
        if (const scene::MeshInstance& instance = snapshot.meshes[index]; bakes(index)) {
            arranger.bake(instance, index, render_from_object(instance, origin));
        }
    }
    for (std::uint32_t index = 0; index < uses.size(); ++index) {
        if (const scene::MeshInstance& instance = snapshot.meshes[index]; !bakes(index)) {
            arranger.place(instance, index, render_from_object(instance, origin),
                           uses[index]->body);
        }
    }
    follow(snapshot, origin);
}

bool MeshLayout::moves_baked(const scene::Snapshot& snapshot, const scene::Snapshot& next) const {
    for (std::size_t index = 0; index < next.meshes.size(); ++index) {
        if (is_baked(index) &&
            snapshot.meshes[index].world_from_object != next.meshes[index].world_from_object) {
            return true;
        }
    }
    return false;
}

void MeshLayout::follow(const scene::Snapshot& snapshot, const glm::dvec3& origin) {
    for (std::size_t index = 0; index < snapshot.meshes.size(); ++index) {
        const glm::dmat4x3 placed = render_from_object(snapshot.meshes[index], origin);
        transforms.set(index, describe(placed));
        if (!is_baked(index)) {
            placements[placement_of[index]].render_from_object = placed;
        }
    }
}

void MeshLayout::forget_vertices() {
    vertices = decltype(vertices)();
    extras = decltype(extras)();
    triangles = decltype(triangles)();
}

std::array<glm::vec3, 3> MeshLayout::corners(const Body::Piece& piece,
                                             std::uint32_t triangle) const {
    const glm::uvec3 indices = triangles[piece.first_triangle + triangle] + piece.first_vertex;
    return {vertices[indices.x].position, vertices[indices.y].position,
            vertices[indices.z].position};
}

} // namespace luxel::surface
