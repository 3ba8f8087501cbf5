#include "io/gltf/nodes.hpp"

#include "io/gltf/animation.hpp"
#include "io/gltf/transforms.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace luxel::io::gltf {
namespace {

/// Absent when the file has no scenes.
JsonValue choose_scene(const Document& document, std::string_view wanted) {
    const JsonValue scenes = document["scenes"];
    if (wanted.empty()) {
        return scenes.item(document["scene"] ? index_in(scenes, document["scene"]) : 0);
    }
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        if (std::to_string(index) == wanted) {
            return scenes.item(index);
        }
    }
    for (const JsonValue& scene : scenes.items()) {
        if (scene["name"].text("") == wanted) {
            return scene;
        }
    }
    throw InputError(fmt::format("no scene has the name or index {}; the file has {}",
                                 in_quotes(wanted), scenes.size()));
}

glm::dmat4 parent_from_node(const JsonValue& node, std::size_t index, const Pose& pose) {
    if (const JsonValue numbers = node["matrix"]) {
        numbers.expect_size(16);
        glm::dmat4 matrix(1.0);
        for (int column = 0; column < 4; ++column) {
            for (int row = 0; row < 3; ++row) {
                matrix[column][row] = numbers.item((column * 4) + row).number();
            }
        }
        return matrix;
    }
    const auto property = [&]<typename Vector>(std::string_view name, Vector value) {
        value = node[name].vector(value);
        if (const auto animated = pose.find({index, name}); animated != pose.end()) {
            for (int axis = 0; axis < Vector::length(); ++axis) {
                value[axis] = animated->second[axis];
            }
        }
        return value;
    };
    const Trs rest;
    return Trs{property("translation", rest.translation), property("rotation", rest.rotation),
               property("scale", rest.scale)}
        .matrix();
}

std::optional<std::vector<double>> own_weights(const JsonValue& node, std::size_t index,
                                               const Pose& pose) {
    if (const auto animated = pose.find({index, "weights"}); animated != pose.end()) {
        return animated->second;
    }
    const JsonValue stored = node["weights"];
    return stored ? std::optional(stored.numbers()) : std::nullopt;
}

using Parents = std::vector<std::optional<std::size_t>>;

/// A node that had two would be placed twice, and a chain of such nodes exponentially often.
Parents find_parents(const JsonValue& nodes) {
    Parents parents(nodes.size());
    for (std::size_t index = 0; index < parents.size(); ++index) {
        for (const JsonValue& reference : nodes.item(index)["children"].items()) {
            const std::size_t child = index_in(nodes, reference);
            if (parents[child]) {
                reference.fail(fmt::format("nodes[{}] is already a child of nodes[{}]; a node has "
                                           "one parent and is in no cycle",
                                           child, *parents[child]));
            }
            parents[child] = index;
        }
    }
    return parents;
}

/// Every node, each after its parent.
std::vector<std::size_t> top_down_order(const JsonValue& nodes, const Parents& parents) {
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < parents.size(); ++index) {
        if (!parents[index]) {
            order.push_back(index);
        }
    }
    std::vector<bool> reached(parents.size());
    for (std::size_t next = 0; next < order.size(); ++next) {
        reached[order[next]] = true;
        for (const JsonValue& child : nodes.item(order[next])["children"].items()) {
            order.push_back(child.whole());
        }
    }
    if (order.size() < parents.size()) {
        // This one may only hang from a cycle; climbing far enough ends on it.
        std::size_t node = std::find(reached.begin(), reached.end(), false) - reached.begin();
        for (std::size_t step = 0; step < parents.size(); ++step) {
            node = parents[node].value();
        }
        nodes.item(node).fail("is its own ancestor; nodes must not form a cycle");
    }
    return order;
}

} // namespace

std::vector<Node> pose_nodes(const Document& document, const LoadOptions& options) {
    const JsonValue array = document["nodes"];
    const Parents parents = find_parents(array);
    const Pose pose = options.time ? pose_at(document, *options.time) : Pose{};
    const JsonValue scene = choose_scene(document, options.gltf_scene);

    std::vector<Node> nodes;
    nodes.reserve(array.size());
    for (const JsonValue& json : array.items()) {
        const std::size_t index = nodes.size();
        nodes.push_back(
            {.json = json,
             .world_from_node = parent_from_node(json, index, pose),
             .weights = own_weights(json, index, pose),
             .placed = !scene,
             .visible = json["extensions"]["KHR_node_visibility"]["visible"].flag(true)});
    }
    for (const JsonValue& root : scene["nodes"].items()) {
        nodes[index_in(array, root)].placed = true;
    }
    for (const std::size_t index : top_down_order(array, parents)) {
        Node& node = nodes[index];
        if (const std::optional<std::size_t> above = parents[index]) {
            const Node& parent = nodes[*above];
            node.world_from_node = parent.world_from_node * node.world_from_node;
            node.placed = node.placed || parent.placed;
            node.visible = node.visible && parent.visible;
        }
        if (!fits_floats(node.world_from_node)) {
            node.json.fail("its transform is too large for single precision");
        }
    }
    return nodes;
}

} // namespace luxel::io::gltf
