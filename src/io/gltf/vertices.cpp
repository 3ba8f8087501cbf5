#include "io/gltf/vertices.hpp"

#include "core/vectors.hpp"
#include "scene/tangents.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace luxel::io::gltf {
namespace {

/// One value for each vertex, morphed, or none when the attribute is missing.
template <typename Vector>
std::vector<Vector> read_attribute(const Geometry& geometry, std::string_view semantic,
                                   const std::vector<double>& weights) {
    const std::optional<Accessor> accessor = geometry.attribute(semantic);
    if (!accessor) {
        return {};
    }
    // Colours may lack alpha, and a tangent's displacement lacks its sign.
    const std::size_t fewest = std::min(Vector::length(), 3);
    accessor->expect_components(fewest, Vector::length());
    const std::vector<std::uint32_t>& elements = geometry.elements();
    std::vector<Vector> values(elements.size());
    std::ranges::transform(elements, values.begin(), [&](std::uint32_t element) {
        return Vector(accessor->vector(element));
    });

    const JsonValue targets = geometry.json()["targets"];
    for (std::size_t target = 0; target < std::min(weights.size(), targets.size()); ++target) {
        const auto weight = static_cast<float>(weights[target]);
        const std::optional<Accessor> displacement =
            weight == 0.0F ? std::nullopt : geometry.displacement(targets.item(target), semantic);
        if (!displacement) {
            continue;
        }
        displacement->expect_components(fewest, Vector::length());
        for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
            values[vertex] += weight * Vector(displacement->vector(elements[vertex], 0.0F));
        }
    }
    return values;
}

/// Up to four of the joints that move each vertex.
struct Influences {
    Accessor joints;
    Accessor weights;
};

std::vector<Influences> influences_of(const Geometry& geometry) {
    std::vector<Influences> sets;
    while (auto joints = geometry.attribute(fmt::format("JOINTS_{}", sets.size()))) {
        const std::string semantic = fmt::format("WEIGHTS_{}", sets.size());
        if (constexpr std::size_t most_sets = 64; sets.size() == most_sets) {
            geometry.json().fail(
                fmt::format("has more than the limit of {} sets of joints", most_sets));
        }
        auto weights = geometry.attribute(semantic);
        if (!weights) {
            geometry.json()["attributes"][semantic].fail("is missing");
        }
        joints->expect_components(4);
        weights->expect_components(4);
        sets.push_back({std::move(*joints), std::move(*weights)});
    }
    return sets;
}

glm::dmat4x3 blend(const std::vector<Influences>& sets, const std::vector<glm::dmat4x3>& joints,
                   std::uint32_t element) {
    glm::dmat4x3 sum(0.0);
    double total = 0.0;
    for (const Influences& set : sets) {
        const glm::dvec4 indices = set.joints.finite_vector(element);
        const glm::dvec4 weights = set.weights.finite_vector(element);
        for (int slot = 0; slot < 4; ++slot) {
            if (weights[slot] <= 0.0) {
                continue;
            }
            if (indices[slot] < 0.0 || indices[slot] >= static_cast<double>(joints.size())) {
                set.joints.fail(fmt::format("joint {} is out of range; the skin has {}",
                                            indices[slot], joints.size()));
            }
            sum += joints[static_cast<std::size_t>(indices[slot])] * weights[slot];
            total += weights[slot];
        }
    }
    return total > 0.0 ? sum / total : glm::dmat4x3(1.0);
}

void skin(scene::Primitive& primitive, const Geometry& geometry,
          const std::vector<glm::dmat4x3>& joints) {
    const std::vector<Influences> sets = influences_of(geometry);
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        const glm::dmat4x3 transform = blend(sets, joints, geometry.elements()[vertex]);
        const glm::dmat3 linear(transform);
        glm::vec3& position = primitive.positions[vertex];
        position = transform * glm::dvec4(position, 1.0);
        if (!primitive.normals.empty()) {
            glm::vec3& normal = primitive.normals[vertex];
            normal = unit_or_zero(glm::dvec3(normal) * glm::inverse(linear));
        }
        if (!primitive.tangents.empty()) {
            glm::vec4& tangent = primitive.tangents[vertex];
            tangent = glm::dvec4(linear * glm::dvec3(tangent),
                                 tangent.w * glm::sign(glm::determinant(linear)));
        }
    }
}

/// Real files have zero and NaN normals, tangents and coordinates, which other renderers show.
void repair(scene::Primitive& primitive) {
    for (glm::vec3& normal : primitive.normals) {
        normal = unit_or_zero(normal);
    }
    for (glm::vec4& tangent : primitive.tangents) {
        tangent = glm::vec4(unit_or_zero(glm::vec3(tangent)), tangent.w < 0.0F ? -1.0F : 1.0F);
    }
    if (std::ranges::any_of(primitive.tangents,
                            [](glm::vec3 tangent) { return tangent == glm::vec3(0.0F); })) {
        primitive.tangents.clear();
    }
    for (std::vector<glm::vec2>& uvs : primitive.uv_sets) {
        std::ranges::replace_if(uvs, [](glm::vec2 uv) { return !is_finite(uv); }, glm::vec2(0.0F));
    }
    for (glm::vec4& color : primitive.colors) {
        color = is_finite(color) ? glm::clamp(color, 0.0F, 1.0F) : glm::vec4(1.0F);
    }
}

} // namespace

scene::Primitive build_primitive(const Geometry& geometry, const Deformation& deformation,
                                 const MaterialUse& use, const scene::Material& material) {
    const std::vector<double>& weights = deformation.weights;
    scene::Primitive primitive{.positions =
                                   read_attribute<glm::vec3>(geometry, "POSITION", weights),
                               .triangles = geometry.triangles(),
                               .normals = read_attribute<glm::vec3>(geometry, "NORMAL", weights),
                               .colors = read_attribute<glm::vec4>(geometry, "COLOR_0", weights),
                               .material = use.id};
    if (!primitive.normals.empty() && scene::normal_map_of(material) != nullptr) {
        primitive.tangents = read_attribute<glm::vec4>(geometry, "TANGENT", weights);
    }
    for (std::size_t set = 0; set < use.uv_sources.size(); ++set) {
        primitive.uv_sets.at(set) = read_attribute<glm::vec2>(
            geometry, fmt::format("TEXCOORD_{}", use.uv_sources[set]), weights);
    }
    if (!deformation.joints.empty()) {
        skin(primitive, geometry, deformation.joints);
    }
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        if (!is_finite(primitive.positions[vertex])) {
            geometry.json()["attributes"]["POSITION"].fail(
                fmt::format("vertex {} is NaN or infinite", geometry.elements()[vertex]));
        }
    }
    repair(primitive);
    scene::add_missing_tangents(primitive, material);
    return primitive;
}

} // namespace luxel::io::gltf
