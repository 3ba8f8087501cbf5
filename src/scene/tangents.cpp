#include "scene/tangents.hpp"

#include "core/vectors.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace luxel::scene {
namespace {

glm::dvec3 unit_across(const glm::dvec3& vector, const glm::dvec3& normal) {
    return unit_or_zero(vector - normal * glm::dot(normal, vector));
}

glm::dvec3 any_unit_across(const glm::dvec3& normal) {
    return unit_across(std::abs(normal.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0),
                       normal);
}

/// Makes vertex i a copy of the vertex that was `sources[i]`.
void gather_vertices(Primitive& primitive, const std::vector<std::uint32_t>& sources) {
    const auto gather = [&]<typename T>(std::vector<T>& values) {
        if (!values.empty()) {
            std::vector<T> gathered(sources.size());
            std::ranges::transform(sources, gathered.begin(),
                                   [&](std::uint32_t source) { return values[source]; });
            values = std::move(gathered);
        }
    };
    gather(primitive.positions);
    gather(primitive.normals);
    gather(primitive.uv_sets[0]);
    gather(primitive.uv_sets[1]);
    gather(primitive.colors);
}

std::vector<glm::vec2> map_coordinates(const Primitive& primitive, const TextureUse& map) {
    std::vector<glm::vec2> uvs(primitive.positions.size(), glm::vec2(0.0F));
    std::ranges::transform(primitive.uv_sets.at(map.uv_set), uvs.begin(),
                           [&](glm::vec2 uv) { return map.transform * glm::vec3(uv, 1.0F); });
    return uvs;
}

/// How the map lies on one triangle.
struct Face {
    glm::dvec3 normal;
    /// Zero where the triangle has no area on the map.
    glm::dvec3 tangent;
    bool mirrored;
};

Face face_of(const Primitive& primitive, const std::vector<glm::vec2>& uvs, glm::uvec3 triangle) {
    const glm::dvec3 origin = primitive.positions[triangle.x];
    const glm::dvec3 edge1 = glm::dvec3(primitive.positions[triangle.y]) - origin;
    const glm::dvec3 edge2 = glm::dvec3(primitive.positions[triangle.z]) - origin;
    const glm::dvec2 step1 = uvs[triangle.y] - uvs[triangle.x];
    const glm::dvec2 step2 = uvs[triangle.z] - uvs[triangle.x];
    const double area = (step1.x * step2.y) - (step2.x * step1.y);
    // v runs down the map, so a triangle that shows it the right way round has a negative area.
    return {.normal = unit_or_zero(glm::cross(edge1, edge2)),
            .tangent = unit_or_zero((edge1 * step2.y - edge2 * step1.y) * area),
            .mirrored = area > 0.0};
}

glm::vec4 finish(const glm::dvec3& sum, const glm::dvec3& normal, bool mirrored) {
    const glm::dvec3 tangent = unit_or_zero(sum);
    return {tangent == glm::dvec3(0.0) ? any_unit_across(normal) : tangent, mirrored ? -1 : 1};
}

void add_flat_tangents(Primitive& primitive, const std::vector<glm::vec2>& uvs) {
    std::vector<std::uint32_t> sources;
    for (glm::uvec3& triangle : primitive.triangles) {
        const Face face = face_of(primitive, uvs, triangle);
        for (int corner = 0; corner < 3; ++corner) {
            primitive.tangents.push_back(finish(face.tangent, face.normal, face.mirrored));
            sources.push_back(triangle[corner]);
            triangle[corner] = static_cast<std::uint32_t>(sources.size() - 1);
        }
    }
    gather_vertices(primitive, sources);
}

/// For each vertex, the one that stands for all with its position, normal and coordinates, so that
/// tangents do not depend on how the file indexes them.
std::vector<std::uint32_t> weld(const Primitive& primitive, const std::vector<glm::vec2>& uvs) {
    const auto key = [&](std::uint32_t vertex) {
        const glm::vec3& p = primitive.positions[vertex];
        const glm::vec3& n = primitive.normals[vertex];
        return std::array{p.x, p.y, p.z, n.x, n.y, n.z, uvs[vertex].x, uvs[vertex].y};
    };
    std::vector<std::uint32_t> order(uvs.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {}, key);
    std::vector<std::uint32_t> welded(order.size());
    std::uint32_t leader = order.front();
    for (const std::uint32_t vertex : order) {
        leader = key(vertex) == key(leader) ? leader : vertex;
        welded[vertex] = leader;
    }
    return welded;
}

void add_smooth_tangents(Primitive& primitive, const std::vector<glm::vec2>& uvs) {
    const std::vector<std::uint32_t> welded = weld(primitive, uvs);
    // Each pair holds the plain side of a vertex, then the mirrored one.
    std::vector sums(uvs.size(), std::array{glm::dvec3(0.0), glm::dvec3(0.0)});
    std::vector<Face> faces;
    faces.reserve(primitive.triangles.size());
    for (const glm::uvec3& triangle : primitive.triangles) {
        const Face& face = faces.emplace_back(face_of(primitive, uvs, triangle));
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = triangle[corner];
            const glm::dvec3 normal = primitive.normals[vertex];
            const auto edge = [&](int step) {
                return unit_across(glm::dvec3(primitive.positions[triangle[(corner + step) % 3]]) -
                                       glm::dvec3(primitive.positions[vertex]),
                                   normal);
            };
            const double angle = std::acos(std::clamp(glm::dot(edge(1), edge(2)), -1.0, 1.0));
            sums[welded[vertex]][face.mirrored ? 1 : 0] +=
                angle * unit_across(face.tangent, normal);
        }
    }

    constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();
    std::vector copies(uvs.size(), std::array{unused, unused});
    std::vector<std::uint32_t> sources;
    for (std::size_t index = 0; index < faces.size(); ++index) {
        for (int corner = 0; corner < 3; ++corner) {
            std::uint32_t& vertex = primitive.triangles[index][corner];
            const auto& sum = sums[welded[vertex]];
            // A triangle with no tangent of its own borrows its neighbours'.
            const bool mirrored = faces[index].tangent == glm::dvec3(0.0)
                                      ? glm::length(sum[1]) > glm::length(sum[0])
                                      : faces[index].mirrored;
            const std::size_t side = mirrored ? 1 : 0;
            std::uint32_t& copy = copies[vertex][side];
            if (copy == unused) {
                copy = static_cast<std::uint32_t>(sources.size());
                sources.push_back(vertex);
                primitive.tangents.push_back(
                    finish(sum[side], primitive.normals[vertex], mirrored));
            }
            vertex = copy;
        }
    }
    gather_vertices(primitive, sources);
}

} // namespace

const TextureUse* normal_map_of(const Material& material) {
    for (const TextureSlot slot : {TextureSlot::normal, TextureSlot::clearcoat_normal}) {
        if (const auto use = material.textures.find(slot); use != material.textures.end()) {
            return &use->second;
        }
    }
    return nullptr;
}

void add_missing_tangents(Primitive& primitive, const Material& material) {
    const TextureUse* map = normal_map_of(material);
    if (map == nullptr || !primitive.tangents.empty()) {
        return;
    }
    const std::vector<glm::vec2> uvs = map_coordinates(primitive, *map);
    if (primitive.normals.empty()) {
        add_flat_tangents(primitive, uvs);
    } else {
        add_smooth_tangents(primitive, uvs);
    }
}

} // namespace luxel::scene
