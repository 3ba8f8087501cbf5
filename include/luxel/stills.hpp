#pragma once

#include "luxel/device.hpp"
#include "luxel/image.hpp"
#include "luxel/scene.hpp"
#include "luxel/settings.hpp"

#include <glm/vec3.hpp>

#include <string>

// What jobs of still pictures need beside a Renderer.
namespace luxel {

/// From the scene towards an isometric eye.
inline constexpr glm::dvec3 isometric_view{1.0, 1.0, 1.0};

/// An orthographic camera that looks against `towards_eye`, with the whole scene in front of it and
/// centred in a picture `aspect` times as wide as high. Throws an InputError for an impossible
/// direction or aspect.
[[nodiscard]] Camera orthographic_camera(const Scene& scene, const glm::dvec3& towards_eye,
                                         double aspect);

/// Sixteen hexadecimal digits that change with whatever in the scene's content or the settings
/// decides a reference picture, except RenderSettings::first_sample. They are the same in every
/// process of one build. It reads all of the scene, and is no defence against forgery.
[[nodiscard]] std::string fingerprint(const Scene& scene, const RenderSettings& settings);

/// What Renderer::display_image would show for `radiance`, such as the merged parts of a picture.
/// With an `alpha` of its size, which the radiance is already multiplied by, it has four channels.
[[nodiscard]] DisplayImage display_image(const Device& device, const Image& radiance,
                                         const DisplaySettings& settings, const Image& alpha = {});

} // namespace luxel
