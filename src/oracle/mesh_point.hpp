#pragma once

#include "oracle/triangles.hpp"

namespace luxel::oracle {

/// A point of a triangle, seen by a ray that travels along `direction`.
class MeshPoint {
public:
    MeshPoint(const scene::Snapshot& snapshot, const Crossing& crossing,
              const glm::dvec3& direction);

    [[nodiscard]] const Triangle& triangle() const { return *crossing_.triangle; }
    [[nodiscard]] scene::MaterialId material_id() const;
    [[nodiscard]] const scene::Material& material() const;

    [[nodiscard]] bool is_front() const { return is_front_; }
    /// Whether the camera's own rays pass, because this is the back of a one-sided surface.
    [[nodiscard]] bool is_culled() const;
    /// The share of rays that the point stops, if its alpha were `alpha_error` more.
    [[nodiscard]] double coverage(double alpha_error = 0.0) const;

    /// Linear RGBA, with texture and vertex colours.
    [[nodiscard]] glm::dvec4 base_color() const;
    /// Towards the viewer.
    [[nodiscard]] glm::dvec3 emission() const;

    /// The triangle's own, on the viewer's side.
    [[nodiscard]] glm::dvec3 flat_normal() const { return is_front_ ? front_ : -front_; }
    /// Interpolated and mapped, and reversed if the vertices' normals point to the far side.
    [[nodiscard]] glm::dvec3 shading_normal() const;

private:
    template <int Size>
    [[nodiscard]] glm::vec<Size, double> blend(const std::vector<glm::vec<Size, float>>& values,
                                               double if_missing) const;
    /// White where the slot is empty.
    [[nodiscard]] glm::dvec4 texture(scene::TextureSlot slot) const;
    [[nodiscard]] glm::dvec3 smooth_normal() const;
    [[nodiscard]] glm::dmat3 world_from_object() const;

    const scene::Snapshot* snapshot_;
    Crossing crossing_;
    glm::dvec3 front_{0.0};
    bool is_front_ = true;
};

} // namespace luxel::oracle
