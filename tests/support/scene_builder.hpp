#pragma once

#include "support/worlds.hpp"

#include <glm/mat4x4.hpp>

#include <functional>

// Lengths here are in metres.
namespace luxel::testing {

inline constexpr glm::dvec3 ten_kilometres_in_metres{10'000.3, -9'999.1, 10'002.7};

/// Two triangles with texture coordinates from 0 to 1. The front is towards cross(right, up).
[[nodiscard]] scene::Primitive quad(const glm::vec3& centre, const glm::vec3& right,
                                    const glm::vec3& up, scene::MaterialId material);
/// A square that faces up, from -`half_side` to `half_side` in X and Z.
[[nodiscard]] scene::Primitive level_square(float height, float half_side,
                                            scene::MaterialId material);
/// A closed cube from -1 to 1 that faces outwards, with `cuts` squares along each edge, texture
/// coordinates, and the normals of a sphere.
[[nodiscard]] scene::Primitive rounded_cube(int cuts, scene::MaterialId material);
/// The same with no normals.
[[nodiscard]] scene::Primitive cube(int cuts, scene::MaterialId material);
/// The same, pushed onto the unit sphere.
[[nodiscard]] scene::Primitive ball(int cuts, scene::MaterialId material);

/// Scales, then turns about a slanted axis, then moves.
[[nodiscard]] glm::dmat4 pose(const glm::dvec3& position, const glm::dvec3& scale = glm::dvec3(1.0),
                              double degrees = 0.0);

/// Smooth, with nothing inside.
[[nodiscard]] scene::Material glass(float ior, const glm::vec3& tint = glm::vec3(1.0F));

/// Collects materials, meshes, grids and lights. Each Paint is there from the start.
class SceneBuilder {
public:
    SceneBuilder();

    [[nodiscard]] scene::MaterialId add(const scene::Material& material);
    /// `texel` gives RGBA from 0 to 255.
    [[nodiscard]] scene::TextureUse texture(int side,
                                            const std::function<glm::ivec4(int, int)>& texel);
    /// Every channel of every texel at random.
    [[nodiscard]] scene::TextureUse random_texture(int side);
    /// Leans up to 80 degrees, a different way in each texel.
    [[nodiscard]] scene::TextureUse steep_normal_map();

    /// One mesh, with an instance at each pose.
    SceneBuilder& mesh(std::vector<scene::Primitive> primitives,
                       const std::vector<glm::dmat4>& poses = {glm::dmat4(1.0)});
    /// One grid, with an instance at each pose. By default, cells are 0.1 m.
    SceneBuilder& grid(WorldBuilder& cells,
                       const std::vector<glm::dmat4>& poses = {pose({0, 0, 0}, glm::dvec3(0.1))},
                       scene::MaterialId material_base = 0);
    SceneBuilder& light(const scene::PunctualLight& light);

    [[nodiscard]] SharedSnapshot build() const;

private:
    scene::Snapshot snapshot_;
};

/// The world and the camera, both `offset` further on.
[[nodiscard]] Shot moved(Shot shot, const glm::dvec3& offset);

} // namespace luxel::testing
