#include "render/realtime/moment.hpp"

#include "scene/changes.hpp"
#include "surface/surface_id.h"

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <random>

namespace luxel::render {
namespace {

/// The first frame has no other to be averaged with, and is best from the centre. The rest follow
/// Roberts's R2 sequence, from a place that the seed picks.
glm::vec2 place_in_pixel(std::uint32_t seed, std::uint32_t frames_since_restart) {
    if (frames_since_restart == 0) {
        return glm::vec2(0.5F);
    }
    constexpr glm::dvec2 step{0.7548776662466927, 0.5698402909980532};
    std::mt19937 random(seed);
    const glm::dvec2 start{static_cast<double>(random()), static_cast<double>(random())};
    return glm::fract((start * 0x1p-32) + (step * static_cast<double>(frames_since_restart)));
}

glm::dmat4 world_from_view(const Moment& moment) {
    const CameraBasis& basis = moment.basis;
    return {glm::dmat4x3(basis.right, basis.down, basis.forward, moment.camera.eye)};
}

shared::Motion motion_of(const glm::dmat4& last_from_now) {
    const glm::dmat4 rows = glm::transpose(last_from_now);
    return {rows[0], rows[1], rows[2]};
}

/// Those outside the cells that ids can name show in no pixel.
std::vector<std::uint64_t> brick_ids(const scene::Changes& changes, const SurfaceNumbering& ids) {
    std::vector<std::uint64_t> bricks;
    for (const scene::Changes::Grid& grid : changes.grids) {
        for (const glm::ivec3& brick : grid.bricks) {
            const glm::uvec3 cell =
                glm::uvec3(brick * scene::brick_side) - glm::uvec3(ids.corners[grid.instance]);
            if (cell >> ids.cell_bits == glm::uvec3(0U)) {
                bricks.push_back(shared::voxel_surface_id(ids.cell_bits, ids.instance_shift,
                                                          grid.instance, cell, 0));
            }
        }
    }
    std::ranges::sort(bricks);
    return bricks;
}

std::uint64_t mask_of_bricks(const SurfaceNumbering& ids) {
    const glm::uvec3 within =
        (glm::uvec3(1U) << glm::min(ids.cell_bits, glm::uvec3(scene::brick_shift))) - 1U;
    return ~shared::voxel_surface_id(ids.cell_bits, ids.instance_shift, 0, within,
                                     shared::face_none);
}

} // namespace

Moment::Moment(const Stage& stage, std::uint32_t frame, std::uint32_t age)
    : snapshot(stage.scene().shared_snapshot()), numbering(stage.scene()),
      origin(stage.scene().origin()), camera(stage.settings().camera), basis(stage.settings()),
      environment(stage.settings().environment), frames_since_restart(age) {
    const RenderSettings& settings = stage.settings();
    const std::uint32_t step = settings.anti_aliasing ? frames_since_restart : 0;
    lattice = {.size = {settings.width, settings.height},
               .spacing = 1,
               .frame = frame,
               .within_pixel = place_in_pixel(settings.seed, step),
               .alpha_seed =
                   settings.anti_aliasing ? (settings.seed << 20U ^ frame << 1U) | 1U : 0};
}

Interval::Interval(const Moment& last, const Moment& now)
    : last_camera(last.camera), origin_shift(last.origin - now.origin),
      brick_mask(mask_of_bricks(now.numbering)) {
    const glm::dmat4 last_view_from_world = glm::inverse(world_from_view(last));
    const scene::Changes changes = scene::changes_between(*last.snapshot, *now.snapshot);
    for (const std::uint32_t instance : changes.moved) {
        const glm::dmat4 last_from_now =
            glm::dmat4(last.snapshot->transform_of(instance)) *
            glm::inverse(glm::dmat4(now.snapshot->transform_of(instance)));
        // The rows of the inverse transpose.
        const glm::dmat3 normals = glm::inverse(glm::dmat3(last_from_now));
        moved_instances.push_back(
            {.motion = motion_of(last_view_from_world * last_from_now * world_from_view(now)),
             .normal_x = normals[0],
             .instance = instance,
             .normal_y = {normals[1], 0.0},
             .normal_z = {normals[2], 0.0}});
    }
    edited_bricks = brick_ids(changes, now.numbering);
    surfaces_have_changed = !changes.empty() || last.environment.ground != now.environment.ground;
    lamps_have_changed = std::ranges::any_of(changes.materials, [&](scene::MaterialId material) {
        return material < last.snapshot->materials.size() &&
               last.snapshot->materials[material].emission !=
                   now.snapshot->materials[material].emission;
    });
    light_has_changed = surfaces_have_changed || last.environment != now.environment;
    reprojection = {.moved_count = static_cast<std::uint32_t>(moved_instances.size()),
                    .camera_has_moved = last.camera != now.camera,
                    .camera_motion = motion_of(last_view_from_world * world_from_view(now)),
                    .last_right = last.basis.right,
                    .last_down = last.basis.down,
                    .last_forward = last.basis.forward,
                    .last_pixel_size = static_cast<float>(last.basis.pixel_size),
                    .within_pixel = now.lattice.within_pixel,
                    .last_within_pixel = last.lattice.within_pixel,
                    .instance_shift = now.numbering.instance_shift,
                    .last_instance_shift = last.numbering.instance_shift};
}

} // namespace luxel::render
