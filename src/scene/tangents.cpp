#include "scene/tangents.hpp"

#include "core/vectors.hpp"
#include "scene/distinct.hpp"

#include <glm/glm.hpp>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <limits>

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

/// Vertices of one position, normal and coordinates share a number, so that tangents do not depend
/// on how the file indexes them.
DistinctKeys weld(const Primitive& primitive, const std::vector<glm::vec2>& uvs) {
    struct Key {
        glm::vec3 position;
        glm::vec3 normal;
        glm::vec2 uv;
    };
    std::vector<Key> keys(uvs.size());
    for (std::size_t vertex = 0; vertex < keys.size(); ++vertex) {
        // Adding zero makes a negative zero positive.
        keys[vertex] = {primitive.positions[vertex] + 0.0F, primitive.normals[vertex] + 0.0F,
                        uvs[vertex] + 0.0F};
    }
    return DistinctKeys(keys);
}

/// What a triangle adds to its vertices' tangents: its own, weighed by the corner's angle.
struct Shares {
    std::array<glm::vec3, 3> by_corner;
    bool has_tangent;
    bool mirrored;
};

Shares shares_of(const Primitive& primitive, const std::vector<glm::vec2>& uvs,
                 glm::uvec3 triangle) {
    const Face face = face_of(primitive, uvs, triangle);
    Shares shares{.has_tangent = face.tangent != glm::dvec3(0.0), .mirrored = face.mirrored};
    for (int corner = 0; corner < 3; ++corner) {
        const glm::dvec3 position = primitive.positions[triangle[corner]];
        const glm::dvec3 normal = primitive.normals[triangle[corner]];
        const auto edge = [&](int step) {
            const glm::dvec3 other = primitive.positions[triangle[(corner + step) % 3]];
            return unit_across(other - position, normal);
        };
        const double angle = std::acos(std::clamp(glm::dot(edge(1), edge(2)), -1.0, 1.0));
        shares.by_corner.at(corner) = angle * unit_across(face.tangent, normal);
    }
    return shares;
}

void add_smooth_tangents(Primitive& primitive, const std::vector<glm::vec2>& uvs) {
    std::vector<Shares> faces(primitive.triangles.size());
    tbb::parallel_for(std::size_t{0}, faces.size(), [&](std::size_t index) {
        faces[index] = shares_of(primitive, uvs, primitive.triangles[index]);
    });

    const DistinctKeys welded = weld(primitive, uvs);
    // Each pair holds the plain side of a vertex, then the mirrored one.
    std::vector sums(welded.count, std::array{glm::vec3(0.0F), glm::vec3(0.0F)});
    for (std::size_t index = 0; index < faces.size(); ++index) {
        for (int corner = 0; corner < 3; ++corner) {
            sums[welded.number_of[primitive.triangles[index][corner]]]
                [faces[index].mirrored ? 1 : 0] += faces[index].by_corner.at(corner);
        }
    }

    constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();
    std::vector copies(uvs.size(), std::array{unused, unused});
    std::vector<std::uint32_t> sources;
    for (std::size_t index = 0; index < faces.size(); ++index) {
        for (int corner = 0; corner < 3; ++corner) {
            std::uint32_t& vertex = primitive.triangles[index][corner];
            const auto& sum = sums[welded.number_of[vertex]];
            // A triangle with no tangent of its own borrows its neighbours'.
            const bool mirrored = faces[index].has_tangent
                                      ? faces[index].mirrored
                                      : glm::length(sum[1]) > glm::length(sum[0]);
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
