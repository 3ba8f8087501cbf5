#include "scene/assembly.hpp"

#include "luxel/error.hpp"
#include "luxel/timeline.hpp"

#include <fmt/core.h>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <cmath>
#include <utility>

namespace luxel::scene {
namespace {

glm::dmat4x3 compose(const glm::dmat4x3& outer, const glm::dmat4x3& inner) {
    const glm::dmat4x3 both = outer * glm::dmat4(inner);
    if (!std::isnormal(glm::determinant(glm::dmat3(both))) ||
        !std::isfinite(glm::length(both[3]))) {
        throw InputError("its transform must be finite and must not flatten it");
    }
    return both;
}

double mean_scale(const glm::dmat4x3& transform) {
    return std::cbrt(std::abs(glm::determinant(glm::dmat3(transform))));
}

/// As in glTF, scale does not change a light's intensity or cone. Its range keeps to its model.
PunctualLight moved(PunctualLight light, const glm::dmat4x3& transform) {
    light.position = transform * glm::dvec4(light.position, 1.0);
    light.direction = glm::normalize(glm::dmat3(transform) * light.direction);
    light.range *= mean_scale(transform);
    return light;
}

Camera moved(Camera camera, const glm::dmat4x3& transform) {
    const double scale = mean_scale(transform);
    camera.eye = transform * glm::dvec4(camera.eye, 1.0);
    camera.look_at = transform * glm::dvec4(camera.look_at, 1.0);
    camera.up = glm::dmat3(transform) * camera.up;
    camera.orthographic_height *= camera.projection == Projection::orthographic ? scale : 1.0;
    camera.aperture_radius *= scale;
    camera.focus_distance *= scale;
    return camera;
}

/// Renumbers a part's timeline for `whole`, and marks the meshes that it moves.
void adopt_timeline(Snapshot& whole, const Assembly::Numbering& numbering) {
    const auto adopt = [&](std::uint32_t& instance) {
        instance = numbering.instance(instance, whole.grids.size());
        if (instance >= whole.grids.size()) {
            whole.meshes[instance - whole.grids.size()].is_mobile = true;
        }
    };
    Timeline::Tracks tracks = whole.timeline->tracks();
    for (TimedEdit& timed : tracks.edits) {
        for (Edit::Stroke& stroke : timed.edit.strokes) {
            adopt(stroke.instance);
            stroke.material += stroke.material != no_material ? numbering.material_base : 0;
        }
        for (Edit::Move& move : timed.edit.moves) {
            adopt(move.instance);
        }
    }
    for (Motion& motion : tracks.motions) {
        adopt(motion.instance);
    }
    whole.timeline = std::make_shared<const Timeline>(std::move(tracks));
}

} // namespace

void check_material_count(std::size_t count) {
    if (count > max_materials) {
        throw InputError(
            fmt::format("the scene needs {} materials; the limit is {}", count, max_materials));
    }
}

MaterialId Assembly::add_materials(std::span<const Material> materials,
                                   std::span<const std::shared_ptr<const Texture>> textures) {
    const std::span<const Material> without_air = materials.subspan(1);
    const std::size_t base = whole_.materials.size() - 1;
    check_material_count(base + without_air.size());
    for (Material material : without_air) {
        for (auto& [slot, use] : material.textures) {
            const std::shared_ptr<const Texture>& texture = textures[use.texture];
            const auto [entry, is_new] = texture_indices_.try_emplace(
                texture.get(), static_cast<std::uint32_t>(whole_.textures.size()));
            if (is_new) {
                whole_.textures.push_back(texture);
            }
            use.texture = entry->second;
        }
        whole_.materials.push_back(std::move(material));
    }
    return static_cast<MaterialId>(base);
}

Assembly::Numbering Assembly::place(const Snapshot& part, MaterialId material_base,
                                    const glm::dmat4x3& world_from_part, const std::string& name,
                                    bool with_cameras) {
    const Numbering numbering{whole_.grids.size(), whole_.meshes.size(), part.grids.size(),
                              material_base};
    for (GridInstance instance : part.grids) {
        instance.world_from_cells = compose(world_from_part, instance.world_from_cells);
        instance.material_base += material_base;
        instance.name = name.empty() ? instance.name : name;
        whole_.grids.push_back(std::move(instance));
    }
    for (MeshInstance instance : part.meshes) {
        instance.world_from_object = compose(world_from_part, instance.world_from_object);
        instance.material_base += material_base;
        instance.name = name.empty() ? instance.name : name;
        whole_.meshes.push_back(std::move(instance));
    }
    for (const PunctualLight& light : part.lights) {
        whole_.lights.push_back(moved(light, world_from_part));
    }
    if (!with_cameras) {
        return numbering;
    }
    for (const Camera& camera : part.cameras) {
        whole_.cameras.push_back(moved(camera, world_from_part));
    }
    if (part.opening_camera && !whole_.opening_camera) {
        whole_.opening_camera = moved(*part.opening_camera, world_from_part);
    }
    return numbering;
}

Assembly::Numbering Assembly::append(const Snapshot& part) {
    const Numbering numbering =
        place(part, add_materials(part.materials, part.textures), glm::dmat4x3(1.0));
    if (!whole_.timeline) {
        whole_.timeline = part.timeline;
        timeline_numbering_ = numbering;
    }
    whole_.choices = whole_.choices.over(part.choices);
    whole_.insists_on_sun = whole_.insists_on_sun || part.insists_on_sun;
    return numbering;
}

Snapshot Assembly::build() && {
    if (whole_.timeline) {
        adopt_timeline(whole_, timeline_numbering_);
    }
    return std::move(whole_);
}

} // namespace luxel::scene
