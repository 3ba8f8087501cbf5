#pragma once

#include "io/gltf/materials.hpp"
#include "io/gltf/nodes.hpp"
#include "io/gltf/vertices.hpp"
#include "scene/mesh.hpp"

#include <map>
#include <vector>

namespace luxel::io::gltf {

/// The meshes that a scene places. Making one checks the limits and asks for every material, but
/// reads no vertex, so that images can be decoded while `build` runs.
class Meshes {
public:
    Meshes(const Document& document, const std::vector<Node>& nodes, Materials& materials);

    /// These two include the copies that turn out to show nothing.
    [[nodiscard]] std::uint64_t instance_count() const { return instances_; }
    [[nodiscard]] std::uint64_t placed_primitives() const { return placed_primitives_; }

    /// Decodes primitives in parallel.
    void build(const std::vector<scene::Material>& materials);

    /// After `build`. Nodes that deform a mesh alike share it.
    [[nodiscard]] std::vector<scene::MeshInstance> instances() const;

private:
    struct Surface {
        JsonValue json;
        MaterialUse material;
    };

    /// One of the file's meshes, and each way in which nodes deform it.
    struct Source {
        std::vector<Surface> surfaces;
        std::uint64_t triangles = 0;
        std::vector<double> weights;
        std::vector<Deformation> deformations;
        /// Of the deformations without a skin, by their weights unless those are the mesh's.
        std::map<std::optional<std::vector<double>>, std::size_t> unskinned;
        /// One for each deformation.
        std::vector<std::shared_ptr<const scene::Mesh>> built;
    };

    struct Placement {
        const Node* node;
        glm::dmat4 world_from_node;
        std::size_t source;
        std::size_t deformation;
    };

    Source& source_of(std::size_t mesh, Materials& materials);
    void place(const Node& node, const std::vector<Node>& nodes, Materials& materials);
    /// Its number in the source, which gets it if it is new.
    std::size_t deformation_of(Source& source, const Node& node, const std::vector<Node>& nodes,
                               const glm::dmat4& world_from_node);
    void build_source(Source& source, const std::vector<scene::Material>& materials) const;

    const Document* document_;
    /// By the file's index.
    std::map<std::size_t, Source> sources_;
    std::vector<Placement> placements_;
    std::uint64_t stored_triangles_ = 0;
    std::uint64_t stored_parts_ = 0;
    std::uint64_t morph_steps_ = 0;
    std::uint64_t instances_ = 0;
    std::uint64_t placed_primitives_ = 0;
    std::uint64_t skipped_primitives_ = 0;
};

} // namespace luxel::io::gltf
