#include "io/obj/faces.hpp"

#include "core/color.hpp"
#include "core/vectors.hpp"
#include "scene/distinct.hpp"
#include "scene/triangulation.hpp"

#include <oneapi/tbb/parallel_for_each.h>

#include <algorithm>

namespace luxel::io::obj {
namespace {

bool is_smoothed(const Corner& corner) {
    return corner.normal < -1;
}

/// Calls `visit` with the corners of each face that has a smoothed one.
template <typename Visit> void for_each_smooth_face(Contents& contents, const Visit& visit) {
    for (auto& [material, faces] : contents.faces) {
        std::span<Corner> rest = faces.corners;
        for (const std::uint32_t size : faces.sizes) {
            if (std::ranges::any_of(rest.first(size), is_smoothed)) {
                visit(rest.first(size));
            }
            rest = rest.subspan(size);
        }
    }
}

glm::dvec3 area_of(std::span<const Corner> face, std::span<const glm::vec3> positions) {
    const glm::dvec3 first = positions[face.front().position];
    glm::dvec3 area(0.0);
    for (std::size_t corner = 2; corner < face.size(); ++corner) {
        area += glm::cross(glm::dvec3(positions[face[corner - 1].position]) - first,
                           glm::dvec3(positions[face[corner].position]) - first);
    }
    return area;
}

void add_vertex(scene::Primitive& primitive, const Corner& corner, const Vertices& vertices) {
    primitive.positions.push_back(vertices.positions[corner.position]);
    if (!vertices.normals.empty()) {
        primitive.normals.emplace_back(
            corner.normal < 0 ? glm::dvec3(0.0) : unit_or_zero(vertices.normals[corner.normal]));
    }
    if (!vertices.uvs.empty()) {
        primitive.uv_sets[0].push_back(corner.uv < 0 ? glm::vec2(0.0F) : vertices.uvs[corner.uv]);
    }
    if (!vertices.colors.empty()) {
        primitive.colors.emplace_back(vertices.colors[corner.position], 1.0F);
    }
}

} // namespace

void add_smooth_normals(Contents& contents) {
    std::vector<glm::ivec2> positions_and_groups;
    for_each_smooth_face(contents, [&](std::span<const Corner> face) {
        for (const Corner& corner : face) {
            positions_and_groups.emplace_back(corner.position, corner.normal);
        }
    });
    const scene::DistinctKeys shared(positions_and_groups);
    std::vector<glm::vec3>& normals = contents.vertices.normals;
    std::vector sums(shared.count, glm::dvec3(0.0));
    auto number = shared.number_of.begin();
    for_each_smooth_face(contents, [&](std::span<Corner> face) {
        const glm::dvec3 area = area_of(face, contents.vertices.positions);
        for (Corner& corner : face) {
            if (is_smoothed(corner)) {
                sums[*number] += area;
                corner.normal = static_cast<std::int32_t>(normals.size() + *number);
            }
            ++number;
        }
    });
    std::ranges::transform(sums, std::back_inserter(normals), unit_or_zero);
}

void linearise(std::span<glm::vec3> colors) {
    const bool are_bytes = std::ranges::any_of(colors, [](const glm::vec3& color) {
        return std::max({color.r, color.g, color.b}) >=
               2.0F; // Rounding may leave a share just above 1.
    });
    tbb::parallel_for_each(colors, [to_bytes = are_bytes ? 1.0F : 255.0F](glm::vec3& color) {
        color = color == no_color ? glm::vec3(1.0F)
                                  : linear_from_srgb8(glm::clamp(color * to_bytes, 0.0F, 255.0F));
    });
}

scene::Primitive primitive_of(const Faces& faces, const Vertices& vertices) {
    scene::Primitive primitive;
    const scene::DistinctKeys shared(faces.corners);
    const auto reserve_like = [&](auto& values, const auto& source) {
        values.reserve(source.empty() ? 0 : shared.count);
    };
    reserve_like(primitive.positions, vertices.positions);
    reserve_like(primitive.normals, vertices.normals);
    reserve_like(primitive.uv_sets[0], vertices.uvs);
    reserve_like(primitive.colors, vertices.colors);
    for (std::size_t corner = 0; corner < faces.corners.size(); ++corner) {
        if (shared.number_of[corner] == primitive.positions.size()) {
            add_vertex(primitive, faces.corners[corner], vertices);
        }
    }
    if (std::ranges::count(primitive.normals, glm::vec3(0.0F)) == std::ssize(primitive.normals)) {
        primitive.normals = std::vector<glm::vec3>();
    }
    primitive.triangles.reserve(faces.corners.size() - (2 * faces.sizes.size()));
    std::span<const std::uint32_t> rest = shared.number_of;
    for (const std::uint32_t size : faces.sizes) {
        scene::triangulate(rest.first(size), primitive.positions, primitive.triangles);
        rest = rest.subspan(size);
    }
    return primitive;
}

} // namespace luxel::io::obj
