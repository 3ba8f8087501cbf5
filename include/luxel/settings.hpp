#pragma once

#include "luxel/camera.hpp"
#include "luxel/device.hpp"
#include "luxel/environment.hpp"

#include <cstdint>
#include <optional>

namespace luxel {

/// Whether neighbouring voxel faces within a brick become one quad.
enum class Merge : std::uint8_t { none, greedy };

/// The cube of voxels that shares one acceleration structure: 8, 16, 32 or 64 on a side.
enum class Region : std::uint8_t { brick, bricks_2x2x2, chunk, chunks_2x2x2 };

struct TracerSettings {
    Tracer tracer = Tracer::automatic;
    /// Used by the tracers that give quads to the driver.
    Merge merge = Merge::greedy;
    Region region = Region::chunk;
};

enum class Mode : std::uint8_t {
    /// Progressive and unbiased.
    reference,
    /// One path a pixel in each frame, reused from frame to frame.
    realtime,
};

enum class Denoiser : std::uint8_t {
    /// In realtime, temporal accumulation alone.
    none,
    /// Luxel's own, for either profile.
    native,
    /// For the reference: Open Image Denoise's `oidnDenoise`, which must be on PATH.
    oidn,
    /// For realtime: the one that luxel/vulkan.hpp's `set_denoiser` gives.
    host,
};

/// Which of realtime's light is resampled from other pixels and earlier frames (ReSTIR).
enum class Reuse : std::uint8_t {
    /// Whatever improves the finished picture of such a scene.
    automatic,
    none,
    /// Light that comes straight from lamps and the sky.
    direct,
    /// Light that comes from other surfaces.
    indirect,
    all,
};

/// How realtime finds what each camera ray meets.
enum class Primary : std::uint8_t { automatic, ray, raster };

enum class Sampler : std::uint8_t { sobol, pcg };

enum class MaterialMode : std::uint8_t {
    full,
    /// Lambertian with the base colour, and no emission.
    diffuse,
    /// The same with albedo 1, the ground included.
    white,
};

/// How light that is aimed at passes through glass.
enum class GlassShadows : std::uint8_t {
    /// Only where that is exact: smooth thin glass, and smooth voxel panes with parallel faces.
    /// Other light through glass is found by chance.
    exact,
    /// Straight through any glass, tinted. Quiet, but without caustics.
    straight,
};

enum class TextureFilter : std::uint8_t {
    /// Only a texture's own texels, which converges to the exact picture.
    none,
    /// The mip level that suits a cone around the path. Quiet at one sample, and a little soft.
    ray_cone,
};

/// What the camera sees behind the scene. Sky and ground always light it, and show in mirrors and
/// glass. Only the reference has the last two.
enum class Background : std::uint8_t {
    sky,
    /// Nothing where the sky would be: see Aov::alpha. A ground stays opaque.
    transparent,
    /// The ground is transparent too, but for the shadows on it, which are black. It needs an
    /// Environment::ground.
    shadow_catcher,
};

inline constexpr std::uint32_t max_image_side = 32768;
inline constexpr std::uint32_t max_bounces = 1024;
inline constexpr double least_noise = 1e-6;

/// Everything beside the scene that decides a picture.
struct RenderSettings {
    std::uint32_t width = 1280;
    std::uint32_t height = 720;
    Camera camera;
    Environment environment;
    /// Scatterings: 0 shows only emitters and sky, 1 is direct light, 2 adds one indirect bounce.
    std::uint32_t bounces = 8;
    /// So many of a path's scatterings by mirrors, or through glass, do not count as bounces.
    std::uint32_t smooth_bounces = 0;
    std::uint32_t seed = 0;
    Sampler sampler = Sampler::sobol;
    /// Russian roulette, from a path's fourth segment.
    bool roulette = true;
    MaterialMode materials = MaterialMode::full;
    GlassShadows glass_shadows = GlassShadows::exact;
    TextureFilter texture_filter = TextureFilter::none;
    /// Also sums Aov::sun, Aov::sky and Aov::indirect.
    bool split_light = false;
    /// The most radiance, in cd/m², that any one piece of a path's indirect light may bring. It
    /// darkens the picture.
    std::optional<float> firefly_clamp;

    Background background = Background::sky;
    /// For the reference: adaptive sampling. Each tile of 16 by 16 pixels stops once it has its
    /// share of the samples that bring the root of the picture's relMSE down to this, such as 0.02.
    /// It lies from `least_noise` to 1. The count given to Renderer::render is then an upper limit.
    std::optional<float> noise;
    /// For the reference: the picture is one part of a longer run, whose samples it takes from this
    /// index on. The mean of the parts' undenoised images and AOVs of light and alpha, weighted by
    /// their sample counts, is the run's own up to rounding. Even 0 rules out `noise`.
    std::optional<std::uint32_t> first_sample;

    Mode mode = Mode::reference;
    Denoiser denoiser = Denoiser::none;
    Primary primary = Primary::automatic;
    /// Without it, every realtime frame looks through the pixels' centres.
    bool anti_aliasing = true;
    Reuse reuse = Reuse::automatic;
};

/// `settings` with the mode, and the bounces, glass shadows, texture filter and denoiser that suit
/// it.
[[nodiscard]] RenderSettings with_profile(RenderSettings settings, Mode mode);

/// Throws an InputError that names the first setting that makes no sense.
void validate(const RenderSettings& settings);

/// Throws an InputError if `denoiser` needs a program that does not run, and says how to get it.
void check_installed(Denoiser denoiser);

enum class ToneMap : std::uint8_t { aces, agx };

struct DisplaySettings {
    /// Radiance is multiplied by two to this power.
    float exposure = 0.0F;
    ToneMap tone_map = ToneMap::aces;
};

} // namespace luxel
