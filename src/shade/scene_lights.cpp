#include "shade/scene_lights.hpp"

#include "core/color.hpp"
#include "luxel/error.hpp"
#include "scene/changes.hpp"
#include "surface/surface_id.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>
#include <iterator>
#include <span>
#include <tuple>
#include <utility>

namespace luxel::shade {
namespace {

// Beyond this many cells from the emitters' origin, rounding would exceed a shadow ray's slack.
constexpr double served_cells = 1536.0;

void check_count(std::size_t emitter_count) {
    if (emitter_count > SceneLights::max_emitters) {
        throw InputError(fmt::format("the scene has more than {} emissive faces and triangles",
                                     SceneLights::max_emitters));
    }
}

/// What a tree is to lose, and to gain with places that are measured from `origin`.
struct Amendment {
    glm::dvec3 origin{0.0};
    std::vector<std::uint64_t> removed;
    std::vector<Emitter> added;
};

void add_faces(const surface::Layout& layout, const FaceNumbering& numbering, std::uint32_t grid,
               std::span<const GlowingFaces::Face> faces, Amendment& amendment) {
    const std::size_t count = amendment.added.size() + faces.size();
    check_count(count);
    amendment.added.reserve(std::bit_ceil(count));
    const scene::GridInstance& instance = layout.snapshot->grids[grid];
    const glm::dmat4x3& transform = instance.world_from_cells;
    const bool mirrors = glm::determinant(glm::dmat3(transform)) < 0.0;
    for (const GlowingFaces::Face& face : faces) {
        const int axis = face.side / 2;
        const bool is_high = face.side % 2 == 1;
        glm::dvec4 corner(face.cell, 1.0);
        corner[axis] += is_high ? 1.0 : 0.0;
        const int turn = is_high != mirrors ? 1 : 2;
        amendment.added.push_back(
            {.position = (transform * corner) - amendment.origin,
             .emission = layout.materials.shown[instance.material_base + face.value].emission,
             .edge1 = transform[(axis + turn) % 3],
             .edge2 = transform[(axis + 3 - turn) % 3],
             .surface = numbering.id_of(grid, face)});
    }
}

/// Roughly the mean of a triangle's emissive texture. It steers sampling only, so it may be wrong
/// but never zero.
glm::vec3 texture_estimate(const surface::Layout& layout, const shared::Part& part,
                           std::uint32_t triangle, const scene::TextureUse& use) {
    constexpr int steps = 4;
    constexpr float least = 0.002F;
    const scene::Texture& texture = *layout.snapshot->textures[use.texture];
    const auto uv = [&](int corner) {
        const std::uint32_t vertex =
            layout.meshes.triangles[part.first_triangle + triangle][corner];
        const bool has_second = (part.flags & shared::part_has_extras) != 0;
        return use.transform *
               glm::vec3(use.uv_set != 0 && has_second
                             ? layout.meshes.extras[part.first_extras + vertex].second_uv
                             : layout.meshes.vertices[part.first_vertex + vertex].uv,
                         1.0F);
    };
    glm::vec4 sum{0.0F};
    for (int u = 0; u < steps; ++u) {
        for (int v = 0; u + v < steps; ++v) {
            const glm::vec2 along = (glm::vec2(u, v) + (1.0F / 3.0F)) / float{steps};
            const glm::vec2 at =
                glm::fract(uv(0) + (along.x * (uv(1) - uv(0))) + (along.y * (uv(2) - uv(0))));
            const glm::uvec2 size{texture.width, texture.height};
            const glm::uvec2 texel = glm::min(glm::uvec2(at * glm::vec2(size)), size - 1U);
            const std::uint8_t* bytes =
                &texture.texels[4 * ((std::size_t{texel.y} * size.x) + texel.x)];
            sum += glm::vec4(linear_from_srgb8({bytes[0], bytes[1], bytes[2]}), 1.0F);
        }
    }
    return glm::max(glm::vec3(sum) / sum.w, least);
}

void add_triangles(const surface::Layout& layout, const surface::BodyPlacement& placed,
                   Amendment& amendment) {
    std::vector<Emitter>& emitters = amendment.added;
    const glm::dmat3 linear(placed.render_from_object);
    const surface::Body& body = layout.meshes.bodies[placed.body];
    for (std::uint32_t rank = 0; rank < body.pieces.size(); ++rank) {
        const std::uint32_t index = placed.first_part + rank;
        const shared::Part& part = layout.meshes.parts[index];
        const scene::Material& material = layout.materials.shown[part.material];
        if (!emits(material)) {
            continue;
        }
        check_count(emitters.size() + body.pieces[rank].triangle_count);
        const auto texture = material.textures.find(scene::TextureSlot::emission);
        for (std::uint32_t triangle = 0; triangle < body.pieces[rank].triangle_count; ++triangle) {
            const auto [a, b, c] = layout.meshes.corners(body.pieces[rank], triangle);
            Emitter& emitter = emitters.emplace_back(Emitter{
                .shape = Emitter::Shape::triangle,
                .position = (placed.render_from_object * glm::dvec4(a, 1.0)) +
                            (layout.origin - amendment.origin),
                .emission = material.emission,
                .edge1 = linear * glm::dvec3(b - a),
                .edge2 = linear * glm::dvec3(c - a),
                .two_sided = material.double_sided,
                .surface = shared::triangle_surface_id(shared::part_shift, index, triangle)});
            // The front must stay where it was. Shaders undo this in their coordinates.
            if (glm::determinant(linear) < 0.0) {
                std::swap(emitter.edge1, emitter.edge2);
            }
            if (texture != material.textures.end()) {
                emitter.emission *= texture_estimate(layout, part, triangle, texture->second);
            }
        }
    }
}

constexpr double shortest_range = 1e-18;

void add_points(const scene::Snapshot& world, Amendment& amendment) {
    using Kind = scene::PunctualLight::Kind;
    for (const scene::PunctualLight& light : world.lights) {
        if (light.kind != Kind::directional) {
            amendment.added.push_back(
                {.shape = light.kind == Kind::spot ? Emitter::Shape::spot : Emitter::Shape::point,
                 .position = light.position - amendment.origin,
                 .emission = light.intensity,
                 .direction = light.direction,
                 .inner_angle = static_cast<float>(light.inner_angle),
                 .outer_angle = static_cast<float>(light.outer_angle),
                 .inverse_range =
                     light.range > 0.0
                         ? static_cast<float>(1.0 / std::max(light.range, shortest_range))
                         : 0.0F});
        }
    }
}

/// Triangles keep their ids, so the moved ones replace themselves.
void move_triangles(const surface::Layout& layout, const scene::Snapshot& earlier,
                    Amendment& amendment) {
    const std::size_t first = amendment.added.size();
    for (std::size_t mesh = 0; mesh < earlier.meshes.size(); ++mesh) {
        if (earlier.meshes[mesh].world_from_object !=
            layout.snapshot->meshes[mesh].world_from_object) {
            add_triangles(layout, layout.meshes.placements[layout.meshes.placement_of[mesh]],
                          amendment);
        }
    }
    std::ranges::transform(std::span(amendment.added).subspan(first),
                           std::back_inserter(amendment.removed), &Emitter::surface);
}

} // namespace

void SceneLights::follow(const surface::Layout& layout) {
    // Null while it works, so that the call after an error starts afresh.
    const std::shared_ptr<const scene::Snapshot> earlier = std::exchange(snapshot_, nullptr);
    const bool emits_alike = earlier && layout.materials.emits_as_in(*earlier, *layout.snapshot);
    if (!earlier || (!emits_alike && !scene::is_same_world(*earlier, *layout.snapshot))) {
        grids_.assign(layout.snapshot->grids.size(), {});
    }
    if (emits_alike &&
        glm::distance(origin_, layout.origin) <= served_cells * layout.parameters.coarsest_cell) {
        amend(layout, *earlier);
    } else {
        build(layout);
    }
    check_count(tree.emitters.size());
    snapshot_ = layout.snapshot;
}

void SceneLights::build(const surface::Layout& layout) {
    origin_ = layout.origin;
    numbering_ = FaceNumbering(layout);
    Amendment amendment{.origin = origin_};
    for (std::uint32_t grid = 0; grid < grids_.size(); ++grid) {
        std::ignore = grids_[grid].follow(layout, grid);
        add_faces(layout, numbering_, grid, grids_[grid].all(), amendment);
    }
    for (const surface::BodyPlacement& placed : layout.meshes.placements) {
        add_triangles(layout, placed, amendment);
    }
    add_points(*layout.snapshot, amendment);
    tree.clear();
    tree.amend({}, amendment.added);
}

void SceneLights::amend(const surface::Layout& layout, const scene::Snapshot& earlier) {
    const FaceNumbering before = std::exchange(numbering_, FaceNumbering(layout));
    Amendment amendment{.origin = origin_};
    for (std::uint32_t grid = 0; grid < grids_.size(); ++grid) {
        const bool has_moved = earlier.transform_of(grid) != layout.snapshot->transform_of(grid);
        const auto former = has_moved ? grids_[grid].all() : std::vector<GlowingFaces::Face>();
        const GlowingFaces::Changes faces = grids_[grid].follow(layout, grid);
        for (const GlowingFaces::Face& face : has_moved ? former : faces.removed) {
            amendment.removed.push_back(before.id_of(grid, face));
        }
        add_faces(layout, numbering_, grid, has_moved ? grids_[grid].all() : faces.added,
                  amendment);
    }
    move_triangles(layout, earlier, amendment);
    if (numbering_ != before && !std::ranges::all_of(grids_, &GlowingFaces::empty)) {
        // Removed faces may have no id any more, and added ones had none.
        tree.amend(std::exchange(amendment.removed, {}), {});
        tree.renumber([&](std::uint64_t id) { return before.translated(id, numbering_); });
    }
    if (!amendment.removed.empty() || !amendment.added.empty()) {
        tree.amend(amendment.removed, amendment.added);
    }
}

bool SceneLights::needs_vertices(const surface::Layout& layout, const scene::Snapshot& world) {
    return layout.materials.mode == MaterialMode::full &&
           std::ranges::any_of(layout.meshes.parts, [&](const shared::Part& part) {
               return emits(world.materials[part.material]);
           });
}

std::vector<DirectionalLight> directional_lights(const scene::Snapshot& world) {
    std::vector<DirectionalLight> directionals;
    for (const scene::PunctualLight& light : world.lights) {
        if (light.kind == scene::PunctualLight::Kind::directional) {
            directionals.push_back({light.direction, light.intensity});
        }
    }
    return directionals;
}

} // namespace luxel::shade
