#include "render/view.hpp"

#include "core/require.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace luxel::render {
namespace {

// From further than this, the rounding of a ray would exceed the least overlap of the quads.
constexpr double far_cells = 512.0;
// Roulette decides whether a path gets its fourth segment, and each one after.
constexpr std::uint32_t roulette_from = 3;
// Shaders square lengths and slopes, and divide by them.
constexpr double largest_measure = 1e15;

/// Frames that are averaged over the pixel need little blur of their own.
double cone_share(const RenderSettings& settings) {
    return settings.mode == Mode::realtime && settings.anti_aliasing ? 0.35 : 1.0;
}

double plane_height(const Camera& camera) {
    return camera.projection == Projection::orthographic
               ? camera.orthographic_height
               : 2.0 * std::tan(glm::radians(camera.fov_degrees) / 2.0);
}

glm::dvec3 right_of(const glm::dvec3& forward, const glm::dvec3& up) {
    for (const glm::dvec3& top : {glm::normalize(up), glm::dvec3(0.0, 0.0, -1.0)}) {
        const glm::dvec3 right = glm::cross(forward, top);
        if (glm::length(right) > 1e-9) {
            return glm::normalize(right);
        }
    }
    return {1.0, 0.0, 0.0};
}

/// A point in a grid's cells. A coordinate that is a rounding error from a cell's boundary is meant
/// to lie on it: 0.3 m is 3 cells of 0.1 m.
glm::dvec3 in_cells(const scene::GridInstance& instance, const glm::dvec3& point) {
    const glm::dvec3 cells = glm::inverse(glm::dmat3(instance.world_from_cells)) *
                             (point - instance.world_from_cells[3]);
    const glm::dvec3 nearest = glm::round(cells);
    return glm::mix(cells, nearest,
                    glm::lessThanEqual(glm::abs(cells - nearest), 2e-15 * glm::abs(cells)));
}

void check_nearness(double cells, std::string_view what) {
    if (!(cells < shared::furthest_cell)) {
        throw InputError(fmt::format("the {} reaches more than {} voxels from the world", what,
                                     shared::furthest_cell));
    }
}

bool is_measurable(double measure) {
    return measure >= 1.0 / largest_measure && measure <= largest_measure;
}

std::pair<int, float> split(double cells) {
    const double whole = std::floor(cells);
    return {static_cast<int>(whole),
            std::min(static_cast<float>(cells - whole), std::nextafter(1.0F, 0.0F))};
}

/// Whether a ray that starts within `spread` metres of the eye, in its plane, might do so in a
/// voxel.
bool may_hold_start(const scene::GridInstance& instance, const Camera& camera, double spread) {
    const glm::dvec3 eye = in_cells(instance, camera.eye);
    if (spread == 0.0) {
        for (std::size_t corner = 0; corner < 8; ++corner) {
            const glm::dvec3 nudge = 0.02 * (glm::dvec3(scene::cube_position(corner, 1)) - 0.5);
            if (instance.grid->at(glm::floor(eye + nudge)) != scene::air) {
                return true;
            }
        }
        return false;
    }
    const scene::CellBox& box = instance.grid->bounds();
    const glm::dvec3 normal = (camera.look_at - camera.eye) * glm::dmat3(instance.world_from_cells);
    const glm::dvec3 centre = 0.5 * (glm::dvec3(box.min) + glm::dvec3(box.max));
    return std::abs(glm::dot(normal, centre - eye)) <=
           glm::dot(glm::abs(normal), (0.5 * glm::dvec3(box.size())) + 1.0);
}

/// An orthographic camera is in a solid only if its corners are too.
scene::MaterialId solid_at_eye(const DeviceScene& scene, const RenderSettings& settings,
                               const CameraBasis& basis) {
    const Camera& camera = settings.camera;
    const auto material_around = [&](const glm::dvec3& point) {
        return scene.solids().material_around(scene.snapshot(), point);
    };
    const scene::MaterialId solid = material_around(camera.eye);
    if (solid != scene::air && camera.projection == Projection::orthographic) {
        const glm::dvec3 right = basis.right * (basis.pixel_size * settings.width / 2.0);
        const glm::dvec3 down = basis.down * (basis.pixel_size * settings.height / 2.0);
        for (const glm::dvec3& corner : {right + down, right - down, down - right, -right - down}) {
            if (material_around(camera.eye + corner) != solid) {
                return scene::air;
            }
        }
    }
    return solid;
}

} // namespace

CameraBasis::CameraBasis(const RenderSettings& settings)
    : forward(glm::normalize(settings.camera.look_at - settings.camera.eye)),
      right(right_of(forward, settings.camera.up)), down(glm::cross(forward, right)),
      pixel_size(plane_height(settings.camera) / settings.height) {}

View::View(gpu::Device& device, const DeviceScene& scene, const RenderSettings& settings,
           const View* earlier)
    : may_move_(settings.mode == Mode::realtime) {
    const Camera& camera = settings.camera;
    const bool is_orthographic = camera.projection == Projection::orthographic;
    const CameraBasis basis(settings);
    const double focus = camera.focus_distance > 0.0 ? camera.focus_distance
                                                     : glm::distance(camera.eye, camera.look_at);
    const double half_span = basis.pixel_size * (settings.width + settings.height) / 2.0;
    const double spread = camera.aperture_radius + (is_orthographic ? half_span : 0.0);
    require(is_measurable(basis.pixel_size) && is_measurable(half_span),
            "the camera's view is too narrow or too wide to be traced");
    require(camera.aperture_radius == 0.0 ||
                (is_measurable(focus) && camera.aperture_radius / focus <= largest_measure),
            "the camera's focus is too near or too far to be traced with that aperture");
    require(glm::distance(camera.eye, scene.origin()) + spread <= largest_measure,
            "the camera reaches more than 1e15 m from the world");

    shared::View& view = parameters_;
    view = {.is_orthographic = is_orthographic,
            .size = {settings.width, settings.height},
            .eye = camera.eye - scene.origin(),
            .forward = basis.forward,
            .right = basis.right,
            .down = basis.down,
            .pixel_size = static_cast<float>(basis.pixel_size),
            .cone_width = static_cast<float>(basis.pixel_size * cone_share(settings)),
            .aperture_radius = static_cast<float>(camera.aperture_radius),
            .focus_distance = static_cast<float>(std::min(focus, largest_measure)),
            .seed = settings.seed,
            .bounces = settings.bounces,
            .smooth_bounces = settings.smooth_bounces,
            .roulette_from = settings.roulette ? roulette_from : max_bounces + 1,
            .has_straight_shadows = settings.glass_shadows == GlassShadows::straight,
            .firefly_clamp = settings.firefly_clamp.value_or(0.0F),
            .solid_at_eye = solid_at_eye(scene, settings, basis)};

    const auto& ground = settings.environment.ground;
    if (ground && camera.eye.y > ground->height) {
        require(camera.eye.y - ground->height <= largest_measure,
                "the ground lies more than 1e15 m below the camera");
        view.has_ground = 1;
        view.ground_height = static_cast<float>(ground->height - scene.origin().y);
        view.ground_albedo =
            settings.materials == MaterialMode::white ? glm::vec3(1.0F) : ground->albedo;
    }

    for (std::uint32_t index = 0; index < scene.snapshot().grids.size(); ++index) {
        const scene::GridInstance& instance = scene.snapshot().grids[index];
        const glm::dvec3 corner = scene.tree_corners()[index];
        const glm::dvec3 eye = in_cells(instance, camera.eye) - corner;
        for (int axis = 0; axis < 3; ++axis) {
            check_nearness(std::abs(eye[axis]) +
                               (spread / glm::length(instance.world_from_cells[axis])),
                           "camera");
            std::tie(view.eye_cell[axis], view.eye_offset[axis]) = split(eye[axis]);
        }
        if (scene.is_lone_grid() && view.has_ground != 0) {
            const double height = in_cells(instance, {0.0, ground->height, 0.0}).y - corner.y;
            check_nearness(std::abs(height), "ground");
            std::tie(view.ground_cell, view.ground_offset) = split(height);
        }
        is_far_from_voxels_ |=
            glm::length(view.eye) + spread > far_cells * glm::length(instance.world_from_cells[0]);
        if (may_hold_start(instance, camera, spread)) {
            grids_at_eye_.push_back(index);
        }
    }
    view.grid_count_at_eye = static_cast<std::uint32_t>(grids_at_eye_.size());
    // Lavapipe reads an entry past the last, even of an empty list.
    grids_at_eye_.push_back(0);
    grids_on_device_ = earlier != nullptr && earlier->grids_at_eye_ == grids_at_eye_
                           ? earlier->grids_on_device_
                           : device.upload(grids_at_eye_, {"the view"});
}

void View::specialise(gpu::Constants& constants) const {
    constants["has_plain_camera"] =
        parameters_.is_orthographic == 0 && parameters_.aperture_radius == 0.0F;
    // A walk must not wait for a pipeline to compile.
    constants["may_start_in_voxels"] = may_move_ || parameters_.grid_count_at_eye != 0;
    constants["has_distant_rays"] = may_move_ || is_far_from_voxels_;
}

void View::bind(gpu::Pass& pass) const {
    shared::View bound = parameters_;
    bound.grids_at_eye = pass.read(grids_on_device_);
    pass.set("view", bound);
}

} // namespace luxel::render
