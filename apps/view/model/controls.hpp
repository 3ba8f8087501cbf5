#pragma once

#include "luxel/render_choices.hpp"
#include "luxel/renderer.hpp"
#include "render_options.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>

namespace luxel::view {

enum class Profile : std::uint8_t {
    /// Realtime while anything moves, and then the reference.
    refining,
    realtime,
    reference,
};

enum class Display : std::uint8_t {
    picture,
    /// Direct light on matte surfaces.
    plain,
    /// Realtime against the reference, once the view is still.
    difference,
    /// White surfaces under a white sky, which vanish where no light is lost.
    furnace,
    aov,
};

/// All that the user sets, beside the camera and the world.
struct Controls {
    static constexpr std::uint32_t default_samples = 1024;

    Controls() = default;
    /// The options over the scene's own choices.
    Controls(const cli::RenderOptions& options, const Scene& scene, Environment surroundings);

    [[nodiscard]] Mode mode(bool is_still) const;
    [[nodiscard]] std::uint32_t samples() const {
        return reference.samples.value_or(default_samples);
    }

    // These two are as `display` changes them.
    [[nodiscard]] RenderChoices shown_choices(Mode mode) const;
    [[nodiscard]] Environment shown_environment() const;

    Profile profile = Profile::refining;
    Display display = Display::picture;
    Aov aov = Aov::albedo;
    RenderChoices realtime{.mode = Mode::realtime};
    RenderChoices reference{.mode = Mode::reference};
    Environment environment;
    /// Where the sky's image came from, unless it is the scene's own.
    std::filesystem::path sky_file;
    /// While unset, it is taken from the next picture.
    std::optional<float> exposure;
    ToneMap tone_map = ToneMap::aces;
    TracerSettings tracer;
};

/// Towards the sun at an equinox, 40 degrees from the equator. It rises at 6 in +X, and stands
/// towards +Z at 12.
[[nodiscard]] glm::dvec3 sun_direction_at(double hour);
/// The hour at which the sun comes nearest to `direction`.
[[nodiscard]] double hour_of(const glm::dvec3& direction);

[[nodiscard]] bool is_white(const Sun& sun);
/// The sun from another direction. Unless it is white, it takes the colour of daylight there.
[[nodiscard]] Sun moved(const Sun& sun, const glm::dvec3& direction);

} // namespace luxel::view
