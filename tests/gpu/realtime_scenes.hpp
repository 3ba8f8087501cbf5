#pragma once

#include "gpu/harness.hpp"
#include "support/statistics.hpp"
#include "support/worlds.hpp"

#include <glm/mat4x4.hpp>

namespace luxel::testing {

/// `shot` in the realtime profile, with diffuse materials. The light is split, so that the tests
/// share their pipelines.
[[nodiscard]] Shot in_realtime(Shot shot, std::uint32_t width, std::uint32_t height);

/// A floor of 64² voxels with a pillar on it, from above and in front, under a sun and a sky.
[[nodiscard]] Shot pillar_shot();
inline constexpr CellBox pillar{{-3, 1, -3}, {3, 14, 3}};

/// The same floor as instance 0, with a mesh as instance 1.
[[nodiscard]] Shot on_floor(const scene::Primitive& mesh, const glm::dmat4& pose = glm::dmat4(1.0));
/// That mesh is a cube of 0.8 m.
[[nodiscard]] Shot cube_shot();

/// Shows `shot`, on the compute tracer.
[[nodiscard]] Renderer renderer_of(const Shot& shot, const Device& device = test_device());

/// The reference's picture with the same bounces, from another seed.
[[nodiscard]] Image reference_picture(const Scene& scene, RenderSettings settings,
                                      std::uint32_t samples);

/// For each seed, the mean of `which` over so many frames, with nothing reconstructed. The first
/// frame is left out, since its rays pass through the pixels' centres.
[[nodiscard]] Ensemble frame_means(const Shot& shot, Aov which, std::uint32_t frames,
                                   const Device& device = test_device());

/// By `edge_contrast`, over all neighbouring pixels.
[[nodiscard]] double contrast_kept(const Image& image, const Image& reference);

/// The share of a change that is still missing eight frames after it: how far the picture lies from
/// the new reference, along the way back to the old one. That way comes from a second pair of
/// references, so no noise leans along it.
[[nodiscard]] double ghost(const Shot& shot, const Update& change,
                           const Device& device = test_device());

/// Walks for so many frames, `step` metres in each, to the settings' own camera.
void walk_to(Renderer& renderer, const RenderSettings& settings, int frames,
             const glm::dvec3& step);

/// Moves the eye and what it looks at.
[[nodiscard]] Camera shifted(Camera camera, const glm::dvec3& metres);

} // namespace luxel::testing
