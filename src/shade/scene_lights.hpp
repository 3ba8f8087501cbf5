#pragma once

#include "shade/face_numbering.hpp"
#include "shade/glowing_faces.hpp"
#include "shade/packed_light_tree.hpp"
#include "surface/layout.hpp"

#include <memory>
#include <vector>

namespace luxel::shade {

/// Keeps a tree of a layout's emissive faces and triangles, and its point and spot lights.
class SceneLights {
public:
    static constexpr std::size_t max_emitters = 1U << 26U;

    /// Amends the tree with the faces that have come or gone and the instances that have moved.
    /// Throws an InputError past `max_emitters`.
    void follow(const surface::Layout& layout);

    /// From which the emitters are measured. It lags behind the render origin.
    [[nodiscard]] const glm::dvec3& origin() const { return origin_; }
    /// Whether `follow` reads the layout's vertices, once that shows `world`.
    [[nodiscard]] static bool needs_vertices(const surface::Layout& layout,
                                             const scene::Snapshot& world);

    PackedLightTree tree;

private:
    void build(const surface::Layout& layout);
    void amend(const surface::Layout& layout, const scene::Snapshot& earlier);

    /// That which `tree` shows; null if it must start afresh.
    std::shared_ptr<const scene::Snapshot> snapshot_;
    std::vector<GlowingFaces> grids_;
    glm::dvec3 origin_{0.0};
    FaceNumbering numbering_;
};

[[nodiscard]] std::vector<DirectionalLight> directional_lights(const scene::Snapshot& world);

} // namespace luxel::shade
