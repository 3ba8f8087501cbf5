#pragma once

#include "luxel/device.hpp"
#include "luxel/image.hpp"
#include "luxel/scene.hpp"
#include "luxel/settings.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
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
    /// Samples in each pixel since the last restart.
    std::uint32_t samples = 0;
    /// Camera, bounce and shadow rays since the last restart.
    std::uint64_t rays = 0;
    /// Wall time of the last build of the scene's device data.
    double build_seconds = 0.0;
    /// Wall time spent making pipelines.
    double compile_seconds = 0.0;
    /// Device time by pass since the last restart, from timestamps. Paths are traced in
    /// "reference".
    std::map<std::string, double> pass_seconds;
    /// Device time of the longest submission since the last restart.
    double longest_submission_seconds = 0.0;
};

/// Is told the fraction done after each submission. Returning false ends the call early, at a whole
/// number of samples.
using ProgressCallback = std::function<bool(double)>;

/// A progressive path tracer. The same scene, settings and sample count give the same bits on one
/// build, driver and tracer, however the samples are split among calls.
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

    /// Adds `samples` to each pixel and waits for them.
    void render(std::uint32_t samples, const ProgressCallback& progress = {});

    /// Mean radiance in cd/m².
    [[nodiscard]] Image image();
    [[nodiscard]] DisplayImage display_image(const DisplaySettings& settings);
    [[nodiscard]] Image aov(Aov which);
    /// One for each pixel, top row first.
    [[nodiscard]] std::vector<PixelSurface> surfaces();

    /// Never Tracer::automatic.
    [[nodiscard]] Tracer tracer() const;
    [[nodiscard]] RenderStats stats() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace luxel
