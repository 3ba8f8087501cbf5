#pragma once

#include "scene/snapshot.hpp"

#include <span>
#include <unordered_map>

namespace luxel::scene {

/// Says exactly how far a snapshot's cells and triangles reach in any direction. Making one visits
/// each distinct triangle once; a question then opens few of them. The snapshot must outlive it.
class Extent {
public:
    explicit Extent(const Snapshot& snapshot);

    /// The greatest dot product of `direction` with any point; minus infinity in an empty world.
    [[nodiscard]] double reach(const glm::dvec3& direction) const;
    [[nodiscard]] Bounds bounds() const;

private:
    /// Neighbours in a primitive's list, which are mostly neighbours in space.
    struct Run {
        Bounds box;
        std::span<const glm::vec3> positions;
        std::span<const glm::uvec3> triangles;
    };
    struct BoxedMesh {
        explicit BoxedMesh(const Mesh& mesh);
        [[nodiscard]] double reach(const glm::dvec3& direction, double at_least) const;

        Bounds box;
        std::vector<Run> runs;
    };

    const Snapshot* snapshot_;
    std::unordered_map<const Mesh*, BoxedMesh> meshes_;
};

} // namespace luxel::scene
