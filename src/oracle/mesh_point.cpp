#include "oracle/mesh_point.hpp"

#include "oracle/texture.hpp"

#include <glm/matrix.hpp>

namespace luxel::oracle {

using scene::TextureSlot;

MeshPoint::MeshPoint(const scene::Snapshot& snapshot, const Crossing& crossing,
                     const glm::dvec3& direction)
    : snapshot_(&snapshot), crossing_(crossing) {
    const glm::dmat3& corners = triangle().corners;
    front_ = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) *
             glm::sign(glm::determinant(world_from_object()));
    is_front_ = glm::dot(front_, direction) < 0.0;
}

template <int Size>
glm::vec<Size, double> MeshPoint::blend(const std::vector<glm::vec<Size, float>>& values,
                                        double if_missing) const {
    using Value = glm::vec<Size, double>;
    if (values.empty()) {
        return Value(if_missing);
    }
    Value sum(0.0);
    for (int corner = 0; corner < 3; ++corner) {
        sum += crossing_.weights[corner] * Value(values[triangle().vertices[corner]]);
    }
    return sum;
}

glm::dvec4 MeshPoint::texture(TextureSlot slot) const {
    const auto found = material().textures.find(slot);
    if (found == material().textures.end()) {
        return glm::dvec4(1.0);
    }
    const scene::TextureUse& use = found->second;
    return look_up(*snapshot_->textures.at(use.texture), use,
                   blend(triangle().primitive->uv_sets.at(use.uv_set), 0.0),
                   slot == TextureSlot::base_color || slot == TextureSlot::emission);
}

glm::dmat3 MeshPoint::world_from_object() const {
    return {snapshot_->meshes[triangle().instance].world_from_object};
}

scene::MaterialId MeshPoint::material_id() const {
    return snapshot_->meshes[triangle().instance].material_base + triangle().primitive->material;
}

const scene::Material& MeshPoint::material() const {
    return snapshot_->materials.at(material_id());
}

bool MeshPoint::is_culled() const {
    const bool bounds_a_volume = material().transmission > 0.0F && !material().thin;
    return !is_front_ && !material().double_sided && !bounds_a_volume;
}

double MeshPoint::coverage(double alpha_error) const {
    if (material().alpha_mode == scene::AlphaMode::opaque) {
        return 1.0;
    }
    const double alpha = base_color().a + alpha_error;
    if (material().alpha_mode == scene::AlphaMode::mask) {
        return alpha >= material().alpha_cutoff ? 1.0 : 0.0;
    }
    return alpha;
}

glm::dvec4 MeshPoint::base_color() const {
    return glm::dvec4(material().base_color, material().alpha) * texture(TextureSlot::base_color) *
           blend(triangle().primitive->colors, 1.0);
}

glm::dvec3 MeshPoint::emission() const {
    if (!is_front_ && !material().double_sided) {
        return glm::dvec3(0.0);
    }
    return glm::dvec3(material().emission) * glm::dvec3(texture(TextureSlot::emission));
}

glm::dvec3 MeshPoint::smooth_normal() const {
    const std::vector<glm::vec3>& normals = triangle().primitive->normals;
    for (int corner = 0; corner < 3; ++corner) {
        if (normals.empty() || normals[triangle().vertices[corner]] == glm::vec3(0.0F)) {
            return front_;
        }
    }
    return glm::normalize(glm::transpose(glm::inverse(world_from_object())) * blend(normals, 0.0));
}

glm::dvec3 MeshPoint::shading_normal() const {
    const glm::dvec3 normal = smooth_normal();
    const double side = glm::dot(normal, flat_normal()) < 0.0 ? -1.0 : 1.0;
    if (!material().textures.contains(TextureSlot::normal)) {
        return side * normal;
    }
    const glm::dvec4 stored = blend(triangle().primitive->tangents, 0.0);
    const glm::dvec3 along = world_from_object() * glm::dvec3(stored);
    const glm::dvec3 tangent = glm::normalize(along - (normal * glm::dot(normal, along)));
    const double handedness = glm::sign(stored.w * glm::determinant(world_from_object()));
    const glm::dmat3 frame(tangent, glm::cross(normal, tangent) * handedness, normal);
    const glm::dvec3 texel = (2.0 * glm::dvec3(texture(TextureSlot::normal))) - 1.0;
    const glm::dvec2 sideways = glm::dvec2(texel) * double{material().normal_scale};
    return side * glm::normalize(frame * glm::dvec3(sideways, std::max(texel.z, 0.0)));
}

} // namespace luxel::oracle
