#pragma once

#include "luxel/bounds.hpp"
#include "luxel/camera.hpp"
#include "luxel/edit.hpp"
#include "luxel/environment.hpp"
#include "luxel/error.hpp"
#include "luxel/material.hpp"
#include "luxel/render_choices.hpp"
#include "luxel/scene_contents.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace luxel {

namespace scene {
struct Snapshot;
}
class Timeline;

inline constexpr double default_voxel_size = 0.1;
inline constexpr std::uint32_t default_terrain_side = 4096;

/// Thrown when `LoadOptions::stop` ends the loading.
class LoadCancelled : public Error {
public:
    using Error::Error;
};

/// Whatever is set here overrides a scene file.
struct LoadOptions {
    /// Edge of one voxel in metres.
    std::optional<double> voxel_size;
    /// The keyframe at which .vox files are posed. Default: the first of each file's animation.
    std::optional<std::uint32_t> frame;
    /// Seconds into a glTF file's animation. Default: its rest pose.
    std::optional<double> time;
    /// Those two count from the `frame` and `time` of a scene file's assets, and do not replace
    /// them.
    bool adds_assets_poses = false;
    /// Which of a glTF file's scenes, by index or name. Default: the one that the file chooses.
    std::string gltf_scene;
    /// A JSON file of Minecraft blocks' materials, which changes and adds to the built-in table.
    std::filesystem::path block_table;
    /// How many cells the built-in terrain spans along X and Z, from 32 to 8,192.
    std::optional<std::uint32_t> terrain_side;
    /// Lets a glTF, OBJ or MTL file name files outside its own folder tree.
    bool allow_outside_files = false;
    /// Is told of each file that another one names, before it is read and perhaps on several
    /// threads at once. It may refuse the file by throwing an InputError.
    std::function<void(const std::filesystem::path&)> check_named_file = [](const auto&) {};
    /// Once any thread requests this stop, loading ends at its next report of progress.
    std::stop_token stop;
    /// Is told the step under way, such as "decoding textures", and the share of it that is done,
    /// from 0 to 1. It may be called on several threads at once.
    std::function<void(std::string_view step, double share)> on_progress = [](auto, double) {};
};

struct SceneInfo {
    /// Distinct cells that are filled, after hidden nodes and overlaps are resolved.
    std::uint64_t voxels = 0;
    std::uint64_t emissive_voxels = 0;
    /// As placed: each instance counts.
    std::uint64_t triangles = 0;
    std::uint64_t emissive_triangles = 0;
    /// Placed voxel grids and meshes.
    std::uint64_t instances = 0;
    /// Materials in use.
    std::uint32_t materials = 0;
    std::uint64_t textures = 0;
    /// Point, spot and directional lights. The sun is not one.
    std::uint64_t punctual_lights = 0;
    Bounds bounds;
};

/// An immutable world. Copies are cheap and may be used from any thread.
class Scene {
public:
    explicit Scene(std::shared_ptr<const scene::Snapshot> snapshot);

    /// Reads the files as one scene, or throws an InputError that names the file and the cause.
    [[nodiscard]] static Scene load(std::span<const std::filesystem::path> files,
                                    const LoadOptions& options = {});
    /// The built-in street.
    [[nodiscard]] static Scene street(const LoadOptions& options = {});
    /// Generated hills, caves and towns. At the default side they hold over 10⁹ voxels.
    [[nodiscard]] static Scene terrain(const LoadOptions& options = {});
    /// One grid without cells to draw in, over a ground, with MagicaVoxel's default palette.
    [[nodiscard]] static Scene blank(const LoadOptions& options = {});
    /// With the default sun, sky and ground, or throws an InputError that names the faulty item.
    [[nodiscard]] static Scene build(const SceneContents& contents);

    /// The next version of this world, which shares with this one all that `edit` leaves alone.
    /// Throws an InputError that names the first step that makes no sense.
    [[nodiscard]] Scene edited(const Edit& edit) const;
    /// The number of edits since the world was loaded.
    [[nodiscard]] std::uint64_t version() const;

    /// Grids are numbered first, then meshes. Edits never change the numbers.
    [[nodiscard]] std::uint32_t instance_count() const;
    // These throw an InputError if there is no such instance, or no such grid.
    [[nodiscard]] bool is_grid(std::uint32_t instance) const;
    /// As its file or its scene file names it. Names may repeat; the numbers tell instances apart,
    /// and are the same whenever the same files are loaded.
    [[nodiscard]] const std::string& instance_name(std::uint32_t instance) const;
    /// From a grid's cells, or a mesh's positions, to the world's metres.
    [[nodiscard]] const glm::dmat4x3& transform(std::uint32_t instance) const;
    /// `no_material` for an empty cell.
    [[nodiscard]] std::uint32_t material_at(std::uint32_t grid, const glm::ivec3& cell) const;
    /// The tightest box around a grid's filled cells.
    [[nodiscard]] CellBox filled_cells(std::uint32_t grid) const;
    /// The lowest material that a grid may use. It may use all from there on.
    [[nodiscard]] std::uint32_t first_material(std::uint32_t grid) const;

    /// Materials are numbered from 1 to this, used or not, and alike whenever the same files are
    /// loaded.
    [[nodiscard]] std::uint32_t material_count() const;
    /// Throws an InputError if there is no such material.
    [[nodiscard]] Material material(std::uint32_t number) const;

    [[nodiscard]] SceneInfo info() const;
    /// Device memory that geometry and materials take on the compute tracer. Needs no device.
    [[nodiscard]] std::uint64_t device_bytes() const;

    /// The views that the files store.
    [[nodiscard]] const std::vector<Camera>& cameras() const;
    /// The scene's own opening view, else one that frames it in a picture `aspect` times as wide as
    /// high, with `fov_degrees` if that is given.
    [[nodiscard]] Camera default_camera(double aspect,
                                        std::optional<double> fov_degrees = {}) const;

    /// The files' own sun, sky and ground, with defaults that suit the scene.
    [[nodiscard]] const Environment& environment() const;
    /// The ground for this scene, whether or not `environment()` has it switched on.
    [[nodiscard]] Ground ground() const;
    /// Whether a scene file asks for the sun, which a sky image should then not replace.
    [[nodiscard]] bool insists_on_sun() const;
    /// The render settings that a scene file holds.
    [[nodiscard]] const RenderChoices& choices() const;
    /// The camera path, the sun's path and the timed edits that a scene file holds, if any.
    [[nodiscard]] const Timeline& timeline() const;

    [[nodiscard]] const std::shared_ptr<const scene::Snapshot>& snapshot() const {
        return snapshot_;
    }

private:
    std::shared_ptr<const scene::Snapshot> snapshot_;
};

} // namespace luxel
