#include "io/vox/graph.hpp"

#include "io/vox/keyframes.hpp"
#include "luxel/error.hpp"
#include "scene/voxel_grid.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <unordered_map>

namespace luxel::io::vox {
namespace {

/// A node at one frame, with its ids checked and turned into indices.
struct PosedNode {
    Transform parent_from_node;
    std::optional<std::uint32_t> model;
    std::vector<std::size_t> children;
    bool hidden = false;
};

struct Graph {
    std::vector<PosedNode> nodes;
    std::size_t root = 0;
};

Graph pose_nodes(const File& file, double frame) {
    std::unordered_map<std::int32_t, std::size_t> indices;
    for (const Node& node : file.nodes) {
        if (!indices.emplace(node.id, indices.size()).second) {
            throw InputError(fmt::format("two nodes have the id {}", node.id));
        }
    }
    const auto index_of = [&](std::int32_t id) {
        const auto found = indices.find(id);
        if (found == indices.end()) {
            throw InputError(fmt::format("the scene graph needs node {}, which is missing", id));
        }
        return found->second;
    };

    Graph graph{.nodes = {}, .root = index_of(0)};
    for (const Node& node : file.nodes) {
        for (const Node::ModelKey& key : node.model_keys) {
            if (key.model < 0 || key.model >= std::ssize(file.models)) {
                throw InputError(
                    fmt::format("node {} shows model {}, which is missing", node.id, key.model));
            }
        }
        PosedNode& posed = graph.nodes.emplace_back();
        posed.parent_from_node = transform_at(node, frame);
        posed.model = model_at(node, frame);
        posed.hidden = node.hidden || (node.layer && file.hidden_layers.contains(*node.layer));
        std::ranges::transform(node.children, std::back_inserter(posed.children), index_of);
    }
    return graph;
}

/// Counts the paths to each node, parents first, without walking them.
void check_expansion(const Graph& graph) {
    std::vector<std::size_t> parents_left(graph.nodes.size());
    for (const PosedNode& node : graph.nodes) {
        for (const std::size_t child : node.children) {
            ++parents_left[child];
        }
    }
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        if (parents_left[index] == 0) {
            order.push_back(index);
        }
    }
    std::vector<std::uint64_t> paths(graph.nodes.size());
    paths[graph.root] = 1;
    std::uint64_t expanded = 0;
    for (std::size_t next = 0; next < order.size(); ++next) {
        const std::size_t index = order[next];
        expanded += paths[index];
        if (expanded > max_expanded_nodes) {
            throw InputError(fmt::format("instancing expands the scene graph past the limit of {} "
                                         "nodes",
                                         max_expanded_nodes));
        }
        for (const std::size_t child : graph.nodes[index].children) {
            paths[child] += paths[index];
            if (--parents_left[child] == 0) {
                order.push_back(child);
            }
        }
    }
    if (order.size() < graph.nodes.size()) {
        throw InputError("the scene graph has a cycle");
    }
}

Instance place(const File& file, std::uint32_t model, const Transform& file_from_model) {
    // Going by the voxel's centre puts it in the right cell along negated axes too.
    const glm::dvec3 first_centre = 0.5 - glm::dvec3(file.models[model].size / 2);
    const glm::dvec3 origin = glm::floor(to_y_up(file_from_model * first_centre));
    constexpr double max_distance = scene::max_cell_coordinate - 256;
    if (glm::clamp(origin, -max_distance, max_distance) != origin) {
        throw InputError(fmt::format("model {} lies beyond the limit of {} voxels from the origin",
                                     model, max_distance));
    }
    const glm::dmat3& rotation = file_from_model.rotation;
    return {.model = model,
            .origin = origin,
            .axes = {to_y_up(rotation[0]), to_y_up(rotation[1]), to_y_up(rotation[2])}};
}

/// Depth first, on a stack of its own: a graph may be deeper than the call stack.
std::vector<Instance> flatten(const File& file, const Graph& graph) {
    std::vector<Instance> instances;
    std::vector<std::pair<std::size_t, Transform>> pending{{graph.root, Transform{}}};
    while (!pending.empty()) {
        const auto [index, file_from_parent] = pending.back();
        pending.pop_back();
        const PosedNode& node = graph.nodes[index];
        if (node.hidden) {
            continue;
        }
        const Transform file_from_node = file_from_parent * node.parent_from_node;
        if (node.model) {
            instances.push_back(place(file, *node.model, file_from_node));
        }
        std::for_each(node.children.rbegin(), node.children.rend(),
                      [&](std::size_t child) { pending.emplace_back(child, file_from_node); });
    }
    return instances;
}

std::vector<Instance> place_without_graph(const File& file, double frame) {
    std::vector<Instance> instances;
    const double shown = std::clamp(frame, 0.0, std::max(double(file.models.size()) - 1.0, 0.0));
    for (std::uint32_t model = 0; model < file.models.size(); ++model) {
        if (!file.models_are_frames || model == static_cast<std::uint32_t>(shown)) {
            instances.push_back(place(file, model, {}));
        }
    }
    return instances;
}

} // namespace

std::vector<Instance> pose(const File& file, std::optional<std::uint32_t> frame) {
    const double time =
        frame ? *frame : file.meta.vector<2>("_anim_range").value_or(glm::dvec2(0.0)).x;
    std::vector<Instance> instances;
    if (file.nodes.empty()) {
        instances = place_without_graph(file, time);
    } else {
        const Graph graph = pose_nodes(file, time);
        check_expansion(graph);
        instances = flatten(file, graph);
    }
    if (file.version == 200) {
        std::ranges::reverse(instances); // From this version on, the earlier instance wins.
    }
    return instances;
}

} // namespace luxel::io::vox
