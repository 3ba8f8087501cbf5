#pragma once

#include "luxel/device.hpp"
#include "luxel/image.hpp"
#include "luxel/scene.hpp"
#include "luxel/settings.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace luxel {

/// The first five come from the ray through each pixel's centre, and are never filtered.
enum class Aov : std::uint8_t {
    /// Zero at a miss.
    albedo,
    /// In world space; zero at a miss.
    normal,
    /// Metres along the view axis; `miss_depth` at a miss.
    depth,
    /// `no_id` at a miss and on the ground.
    instance,
    /// `no_id` at a miss and on the ground. For one .vox file, the palette index.
    material,
    /// The sun's light after one scattering. This and the next two need
    /// RenderSettings::split_light.
    sun,
    /// The sky's light after one scattering.
    sky,
    /// All light after two or more scatterings.
    indirect,
    /// This and the next are the reference's. How much of the pixel is covered, from 0 to 1; all 1
    /// under Background::sky. Radiance is already multiplied by it, as EXR files want.
    alpha,
    /// How many samples the pixel has had.
    samples,
    /// This and the next two are realtime's. From each pixel to where its surface was in the frame
    /// before, in pixels right and down; the third channel is zero.
    motion,
    /// Frames since the pixel's history restarted, that one included, up to 511.
    age,
    /// Why it did, as a Restart.
    restart,
    /// The picture before any denoiser. In realtime it is one frame's alone.
    noisy,
    /// The rest are realtime's guides for other denoisers. Like `motion` and `noisy`, they belong
    /// to the last frame's own camera rays. docs/denoisers.md defines them.
    diffuse,
    diffuse_distance,
    specular,
    specular_distance,
    mirror_distance,
    emission,
    diffuse_albedo,
    specular_albedo,
    view_depth,
    shading_normal,
    roughness,
    packed_normal,
};

[[nodiscard]] constexpr bool is_guide(Aov aov) {
    return aov < Aov::sun;
}

[[nodiscard]] constexpr bool is_light(Aov aov) {
    return aov >= Aov::sun && aov <= Aov::indirect;
}

[[nodiscard]] constexpr bool is_in_profile(Aov aov, Mode mode) {
    if (aov == Aov::alpha || aov == Aov::samples) {
        return mode == Mode::reference;
    }
    return aov <= Aov::indirect || aov == Aov::noisy || mode == Mode::realtime;
}

enum class Restart : std::uint8_t {
    /// The first frame of a scene or of settings.
    start,
    /// The surface was hidden, or outside the picture.
    disocclusion,
    /// Something further away was there.
    depth,
    normal,
    /// Another instance was there, or another kind of material.
    surface,
    /// Its brick was edited.
    edit,
    camera_cut,
};

inline constexpr float miss_depth = 0.0F;
inline constexpr float no_id = -1.0F;

/// What the ray through a pixel's centre meets first.
struct PixelSurface {
    enum class Kind : std::uint8_t {
        miss,
        ground,
        voxel,
        triangle,
        /// The ray starts inside the opaque voxel `cell`, and sees black. Depth and normal are
        /// zero.
        buried,
    };
    Kind kind = Kind::miss;
    /// The voxel's side that was hit: 0 to 5 for -X, +X, -Y, +Y, -Z, +Z.
    std::uint8_t face = 0;
    /// The voxel spans cell to cell + 1, in voxels.
    glm::ivec3 cell{0};
    /// Within its mesh.
    std::uint32_t triangle = 0;
    /// Voxel grids are numbered first, then meshes.
    std::uint32_t instance = 0;
    std::uint32_t material = 0;
    float depth = miss_depth;
    glm::vec3 normal{0.0F};
    glm::vec3 albedo{0.0F};
};

struct RenderStats {
    /// Samples in each pixel, or frames, since the last restart. With RenderSettings::noise, in the
    /// pixels that have most. A checkpoint's samples count; its rays and times do not.
    std::uint32_t samples = 0;
    /// In the reference, the mean of that over all pixels.
    double mean_samples = 0.0;
    /// Every tile has stopped at RenderSettings::noise, so `render` adds nothing more.
    bool has_converged = false;
    /// Camera, bounce and shadow rays since the last restart.
    std::uint64_t rays = 0;
    /// Wall time of the last build of the scene's device data.
    double build_seconds = 0.0;
    /// Wall time spent making pipelines.
    double compile_seconds = 0.0;
    /// Device time by pass since the last restart, from timestamps. The reference traces
    /// its paths in "reference".
    std::map<std::string, double> pass_seconds;
    /// Device time of the longest submission since the last restart.
    double longest_submission_seconds = 0.0;
};

struct FrameStats {
    /// Device time, from timestamps.
    double seconds = 0.0;
    std::map<std::string, double> pass_seconds;
    /// Scene::version of what it shows.
    std::uint64_t scene_version = 0;
};

/// What is different from now on. Whatever is unset stays as it was.
struct Update {
    std::optional<Scene> scene;
    std::optional<Camera> camera;
    std::optional<Environment> environment;
    /// The camera has jumped, so no history is kept.
    bool is_cut = false;
};

/// Is told the fraction done after each submission. Returning false ends the call early, at a whole
/// number of samples.
using ProgressCallback = std::function<bool(double)>;

/// A path tracer in either profile. The same scenes, settings and sample count give the same bits
/// on one build, driver and tracer, however the samples are split among calls.
///
/// A reference picture that is too large for the budget lives in the host's memory and visits the
/// device in bands. That changes no call and no bit.
class Renderer {
public:
    /// Throws a DeviceError if the device lacks the tracer.
    explicit Renderer(const Device& device, const TracerSettings& settings = {});
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Builds what the device needs and restarts the picture. After an InputError or a BudgetError
    /// the renderer is as it was.
    void set_scene(const Scene& scene, const RenderSettings& settings);
    /// The same, keeping the scene.
    void set_settings(const RenderSettings& settings);

    /// Realtime keeps the history that still holds; the reference restarts if anything differs. An
    /// edited scene rebuilds only what has changed. If the budget refuses a scene, the old one
    /// stays, a warning is logged, and it appears once there is room.
    void update(const Update& change);
    /// The latest scene that the budget has allowed.
    [[nodiscard]] Scene shown_scene() const;

    /// Adds `count` samples to each pixel, or renders so many frames, and waits for them. With
    /// RenderSettings::noise it passes over tiles that have stopped, and returns once all have.
    void render(std::uint32_t count, const ProgressCallback& progress = {});

    /// Writes the reference's samples so far to a file, whole or not at all. Call it between calls
    /// to `render`, not from a ProgressCallback. Throws an InputError if it cannot be written.
    void save_checkpoint(const std::filesystem::path& file);
    /// After `set_scene`, takes a checkpoint's samples in place of the picture's own. Rendering
    /// `total - stats().samples` more then gives the bits of an unbroken run. A file that is
    /// damaged, or of another scene or other settings, is refused with an InputError and changes
    /// nothing.
    void resume(const std::filesystem::path& file);

    /// Starts a realtime frame. It waits only if three are in flight already.
    void queue_frame();
    /// Waits for the oldest of the last three queued frames that it has not yet told of.
    FrameStats finish_frame();

    /// Mean radiance in cd/m², after the denoiser. In realtime, these four show the frame that was
    /// queued last.
    [[nodiscard]] Image image();
    /// It has a channel of alpha unless the background is Background::sky.
    [[nodiscard]] DisplayImage display_image(const DisplaySettings& settings);
    [[nodiscard]] Image aov(Aov which);
    /// One for each pixel, top row first.
    [[nodiscard]] std::vector<PixelSurface> surfaces();
    /// The `automatic_exposure` of `image`.
    [[nodiscard]] float exposure();

    /// Never Tracer::automatic.
    [[nodiscard]] Tracer tracer() const;
    [[nodiscard]] RenderStats stats() const;

    /// For the library's own use.
    class State;
    [[nodiscard]] State& state() { return *state_; }

private:
    std::unique_ptr<State> state_;
};

} // namespace luxel
