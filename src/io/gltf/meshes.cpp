#include "io/gltf/meshes.hpp"

#include "io/error_context.hpp"
#include "io/gltf/instancing.hpp"
#include "io/gltf/transforms.hpp"
#include "io/limits.hpp"
#include "io/progress.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_for_each.h>

#include <algorithm>

namespace luxel::io::gltf {
namespace {

constexpr std::uint64_t max_stored_parts = 1U << 22U;
/// Each stored triangle counts once for every morph target that has a weight.
constexpr std::uint64_t max_morph_steps = 1U << 30U;
/// What finding a primitive's morph target costs, in triangles.
constexpr std::uint64_t steps_per_primitive = 64;

/// Gives a transform that flattens space to a plane a hair of depth, so that it has an inverse.
glm::dmat4 thickened(glm::dmat4 transform) {
    if (is_invertible(transform)) {
        return transform;
    }
    // The cofactors take the direction that is lost to the plane's normal.
    const glm::dmat3 axes(transform);
    const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                               glm::cross(axes[0], axes[1]));
    const double area =
        std::hypot(glm::length(cofactors[0]), glm::length(cofactors[1]), glm::length(cofactors[2]));
    constexpr double depth_per_side = 1e-5;
    for (int axis = 0; axis < 3 && area > 0.0; ++axis) {
        transform[axis] += glm::dvec4(cofactors[axis] * depth_per_side / std::sqrt(area), 0.0);
    }
    return transform;
}

std::vector<glm::dmat4x3> joint_transforms(const Document& document, const JsonValue& skin,
                                           const std::vector<Node>& nodes,
                                           const glm::dmat4& node_from_world) {
    std::vector<glm::dmat4x3> joints;
    joints.reserve(skin["joints"].size());
    for (const JsonValue& joint : skin["joints"].items()) {
        joints.emplace_back(node_from_world *
                            nodes[index_in(document["nodes"], joint)].world_from_node);
    }
    if (const JsonValue reference = skin["inverseBindMatrices"]) {
        const Accessor joint_from_mesh(document, reference);
        joint_from_mesh.expect_components(16);
        if (joint_from_mesh.size() < joints.size()) {
            joint_from_mesh.expect_size(joints.size());
        }
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            joints[joint] = joints[joint] * joint_from_mesh.matrix(joint);
        }
    }
    return joints;
}

} // namespace

Meshes::Meshes(const Document& document, const std::vector<Node>& nodes, Materials& materials)
    : document_(&document) {
    for (const Node& node : nodes) {
        if (node.placed && node.visible && node.json["mesh"]) {
            place(node, nodes, materials);
        }
    }
    if (skipped_primitives_ > 0) {
        warn(fmt::format("points and lines are skipped (primitives: {})", skipped_primitives_));
    }
}

Meshes::Source& Meshes::source_of(std::size_t mesh, Materials& materials) {
    const auto [entry, added] = sources_.try_emplace(mesh);
    Source& source = entry->second;
    if (!added) {
        return source;
    }
    const JsonValue json = (*document_)["meshes"].item(mesh);
    source.weights = json["weights"].numbers();
    for (const JsonValue& primitive : json["primitives"].items()) {
        if (!is_surface(primitive)) {
            ++skipped_primitives_;
        } else if (primitive["attributes"]["POSITION"]) {
            source.surfaces.push_back({primitive, materials.use(primitive["material"])});
            add_within(source.triangles, declared_triangles(*document_, primitive),
                       max_stored_triangles, "mesh's triangles", primitive);
        }
    }
    return source;
}

void Meshes::place(const Node& node, const std::vector<Node>& nodes, Materials& materials) {
    const std::size_t mesh = index_in((*document_)["meshes"], node.json["mesh"]);
    glm::dmat4 world_from_node = thickened(node.world_from_node);
    const bool is_collapsed = !is_invertible(world_from_node);
    if (is_collapsed) {
        if (!node.json["skin"]) {
            return; // A point or a line shows nothing, which is how files hide a node.
        }
        // Joints alone place a skinned mesh.
        world_from_node = glm::dmat4(1.0);
    }

    Source& source = source_of(mesh, materials);
    const std::size_t deformation = deformation_of(source, node, nodes, world_from_node);
    source.deformations[deformation].hides_unskinned = is_collapsed;
    placements_.push_back({&node, world_from_node, mesh, deformation});
    const std::uint64_t copies = count_copies(*document_, node.json);
    add_within(instances_, copies, max_instances, "instances", node.json);
    add_within(placed_primitives_, copies * source.surfaces.size(), max_placed_primitives,
               "placed primitives", node.json);
}

std::size_t Meshes::deformation_of(Source& source, const Node& node, const std::vector<Node>& nodes,
                                   const glm::dmat4& world_from_node) {
    const JsonValue skin = node.json["skin"];
    const std::size_t next = source.deformations.size();
    if (!skin) {
        const bool is_usual = !node.weights || *node.weights == source.weights;
        const auto [entry, is_new] =
            source.unskinned.try_emplace(is_usual ? std::nullopt : node.weights, next);
        if (!is_new) {
            return entry->second;
        }
    }
    const Deformation& added = source.deformations.emplace_back(
        Deformation{node.weights.value_or(source.weights),
                    skin ? joint_transforms(*document_, document_->follow(skin, "skins"), nodes,
                                            glm::inverse(world_from_node))
                         : std::vector<glm::dmat4x3>{}});
    add_within(stored_triangles_, source.triangles, max_stored_triangles, "stored triangles",
               node.json);
    add_within(stored_parts_, source.surfaces.size() + added.joints.size() + added.weights.size(),
               max_stored_parts, "stored primitives, joints and weights", node.json);
    const std::uint64_t targets = added.weights.size() - std::ranges::count(added.weights, 0.0);
    add_within(morph_steps_,
               targets * (source.triangles + (steps_per_primitive * source.surfaces.size())),
               max_morph_steps, "triangles that morph targets move", node.json);
    return next;
}

void Meshes::build_source(Source& source, const std::vector<scene::Material>& materials) const {
    std::vector meshes(source.deformations.size(),
                       scene::Mesh{std::vector<scene::Primitive>(source.surfaces.size())});
    tbb::parallel_for(std::size_t{0}, source.surfaces.size(), [&](std::size_t index) {
        const Surface& surface = source.surfaces[index];
        const Geometry geometry(*document_, surface.json);
        if (geometry.triangles().empty()) {
            return;
        }
        for (std::size_t pose = 0; pose < meshes.size(); ++pose) {
            if (source.deformations[pose].hides_unskinned && !geometry.attribute("JOINTS_0")) {
                continue;
            }
            meshes[pose].primitives[index] =
                build_primitive(geometry, source.deformations[pose], surface.material,
                                materials[surface.material.id]);
        }
    });
    for (scene::Mesh& mesh : meshes) {
        std::erase_if(mesh.primitives, [](const scene::Primitive& primitive) {
            return primitive.triangles.empty();
        });
        source.built.push_back(std::make_shared<const scene::Mesh>(std::move(mesh)));
    }
}

void Meshes::build(const std::vector<scene::Material>& materials) {
    Progress progress(document_->options(), "building meshes", sources_.size());
    tbb::parallel_for_each(sources_, [&](auto& source) {
        build_source(source.second, materials);
        progress.advance();
    });
}

std::vector<scene::MeshInstance> Meshes::instances() const {
    std::vector<scene::MeshInstance> instances;
    instances.reserve(instances_);
    for (const Placement& placement : placements_) {
        const std::shared_ptr<const scene::Mesh>& mesh =
            sources_.at(placement.source).built[placement.deformation];
        if (mesh->primitives.empty()) {
            continue;
        }
        const JsonValue& node = placement.node->json;
        const std::string name = short_name(node["name"].text(""));
        for (const glm::dmat4& node_from_copy : copy_transforms(*document_, node)) {
            const glm::dmat4 world_from_copy =
                thickened(placement.world_from_node * node_from_copy);
            if (!fits_floats(world_from_copy)) {
                node.fail("an instance's transform is too large for single precision");
            }
            if (is_invertible(world_from_copy)) {
                instances.push_back({.mesh = mesh,
                                     .world_from_object = glm::dmat4x3(world_from_copy),
                                     .name = name});
            }
        }
    }
    return instances;
}

} // namespace luxel::io::gltf
