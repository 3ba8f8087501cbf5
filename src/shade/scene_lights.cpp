#include "shade/scene_lights.hpp"

#include "core/color.hpp"
#include "luxel/error.hpp"
#include "surface/surface_id.h"

#include <fmt/core.h>
#include <glm/matrix.hpp>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

namespace luxel::shade {
namespace {

bool emits(const scene::Material& material) {
    return !material.unlit && material.emission != glm::vec3(0.0F);
}

/// Finds the emissive faces of one grid.
class FaceFinder {
public:
    FaceFinder(const surface::Layout& layout, std::uint32_t index)
        : layout_(&layout), index_(index), instance_(&layout.snapshot->grids[index]),
          materials_(std::span(layout.materials.shown).subspan(instance_->material_base)),
          mirrors_(glm::determinant(glm::dmat3(instance_->world_from_cells)) < 0.0) {
        std::ranges::transform(materials_, std::back_inserter(glows_), emits);
        glows_[scene::air] = 0;
    }

    [[nodiscard]] std::vector<Emitter> in_chunk(const glm::ivec3& key) const {
        std::vector<Emitter> faces;
        const scene::Chunk& chunk = *instance_->grid->find_chunk(key);
        const auto glows = [&](scene::MaterialId value) { return glows_[value] != 0; };
        for (std::size_t rank = 0; rank < chunk.bricks.size(); ++rank) {
            const scene::Brick& brick = chunk.bricks[rank];
            if (brick.cells ? std::ranges::none_of(*brick.cells, glows) : !glows(brick.uniform)) {
                continue;
            }
            const glm::ivec3 corner =
                (key * scene::chunk_side) + (scene::cube_position(rank, 2) * scene::brick_side);
            for (std::size_t index = 0; index < std::tuple_size_v<scene::Brick::Cells>; ++index) {
                const glm::ivec3 cell = corner + scene::cube_position(index, scene::brick_shift);
                if (glows(brick.at(cell))) {
                    add_faces(cell, brick.at(cell), faces);
                }
            }
        }
        return faces;
    }

private:
    void add_faces(const glm::ivec3& cell, scene::MaterialId value,
                   std::vector<Emitter>& faces) const {
        const glm::dmat4x3& transform = instance_->world_from_cells;
        const shared::Surfaces& ids = layout_->parameters;
        for (int face = 0; face < 6; ++face) {
            const int axis = face / 2;
            const bool is_high = face % 2 == 1;
            glm::ivec3 beside = cell;
            beside[axis] += is_high ? 1 : -1;
            const scene::MaterialId neighbour = instance_->grid->at(beside);
            if (neighbour == value ||
                (neighbour != scene::air && materials_[neighbour].transmission == 0.0F)) {
                continue;
            }
            const int turn = is_high != mirrors_ ? 1 : 2;
            faces.push_back({.position = (transform * glm::dvec4(is_high ? beside : cell, 1.0)) -
                                         layout_->origin,
                             .emission = materials_[value].emission,
                             .edge1 = transform[(axis + turn) % 3],
                             .edge2 = transform[(axis + 3 - turn) % 3],
                             .surface = shared::voxel_surface_id(
                                 ids.cell_bits, ids.instance_shift, index_,
                                 cell - layout_->voxels.corners[index_], face)});
        }
    }

    const surface::Layout* layout_;
    std::uint32_t index_;
    const scene::GridInstance* instance_;
    std::span<const scene::Material> materials_;
    bool mirrors_;
    std::vector<std::uint8_t> glows_;
};

void check_room(const std::vector<Emitter>& emitters, std::size_t more) {
    if (emitters.size() + more > SceneLights::max_emitters) {
        throw InputError(fmt::format("the scene has more than {} emissive faces and triangles",
                                     SceneLights::max_emitters));
    }
}

void add_voxel_faces(const surface::Layout& layout, std::uint32_t index,
                     std::vector<Emitter>& emitters) {
    std::vector<glm::ivec3> keys;
    for (const auto& [key, chunk] : layout.snapshot->grids[index].grid->chunks()) {
        keys.push_back(key);
    }
    std::ranges::sort(keys, {},
                      [](const glm::ivec3& key) { return std::array{key.x, key.y, key.z}; });
    const FaceFinder finder(layout, index);
    std::vector<std::vector<Emitter>> found(keys.size());
    tbb::parallel_for(std::size_t{0}, keys.size(),
                      [&](std::size_t rank) { found[rank] = finder.in_chunk(keys[rank]); });
    for (const std::vector<Emitter>& faces : found) {
        check_room(emitters, faces.size());
        emitters.insert(emitters.end(), faces.begin(), faces.end());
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
                   std::vector<Emitter>& emitters) {
    const glm::dmat3 linear(placed.render_from_object);
    const surface::Body& body = layout.meshes.bodies[placed.body];
    for (std::uint32_t rank = 0; rank < body.pieces.size(); ++rank) {
        const std::uint32_t index = placed.first_part + rank;
        const shared::Part& part = layout.meshes.parts[index];
        const scene::Material& material = layout.materials.shown[part.material];
        if (!emits(material)) {
            continue;
        }
        check_room(emitters, body.pieces[rank].triangle_count);
        const auto texture = material.textures.find(scene::TextureSlot::emission);
        for (std::uint32_t triangle = 0; triangle < body.pieces[rank].triangle_count; ++triangle) {
            const auto [a, b, c] = layout.meshes.corners(body.pieces[rank], triangle);
            Emitter& emitter = emitters.emplace_back(Emitter{
                .shape = Emitter::Shape::triangle,
                .position = placed.render_from_object * glm::dvec4(a, 1.0),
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

} // namespace

SceneLights::SceneLights(const surface::Layout& layout) {
    if (std::ranges::any_of(layout.materials.shown, emits)) {
        for (std::uint32_t grid = 0; grid < layout.voxels.grids.size(); ++grid) {
            add_voxel_faces(layout, grid, emitters);
        }
        for (const surface::BodyPlacement& placed : layout.meshes.placements) {
            add_triangles(layout, placed, emitters);
        }
    }
    using Kind = scene::PunctualLight::Kind;
    for (const scene::PunctualLight& light : layout.snapshot->lights) {
        if (light.kind == Kind::directional) {
            directionals.push_back({light.direction, light.intensity});
        } else {
            emitters.push_back(
                {.shape = light.kind == Kind::spot ? Emitter::Shape::spot : Emitter::Shape::point,
                 .position = light.position - layout.origin,
                 .emission = light.intensity,
                 .direction = light.direction,
                 .inner_angle = static_cast<float>(light.inner_angle),
                 .outer_angle = static_cast<float>(light.outer_angle)});
        }
    }
}

} // namespace luxel::shade
