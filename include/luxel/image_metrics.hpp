#pragma once

#include "luxel/image.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

namespace luxel {

// The functions that take a reference throw an InputError unless it has the image's size and
// channels. Against a black reference, black scores 0 and anything else infinity.

/// Mean luminance over the reference's, minus 1.
[[nodiscard]] double bias(const Image& image, const Image& reference);

/// The mean of (x - r)² / (r² + (0.1 mean r)²) over all pixels and channels.
[[nodiscard]] double rel_mse(const Image& image, const Image& reference);

/// How much of the reference's contrast the image keeps across edges: 1 is as sharp, and noise does
/// not count. It is the slope of the image's steps in luminance against the reference's, over the
/// pairs of pixels `spacing` apart in a row or column that `counts`, and in which the reference's
/// darker has at most 3/4 of the brighter's luminance. None if there are no such pairs.
[[nodiscard]] std::optional<double>
edge_contrast(const Image& image, const Image& reference, std::uint32_t spacing,
              const std::function<bool(std::size_t, std::size_t)>& counts);

/// The mean absolute change of luminance between two frames, over the mean luminance.
[[nodiscard]] double flicker(const Image& frame, const Image& frame_before);

/// How much patches of light come and go between two frames: the root of the relMSE between their
/// means over squares of 8 by 8 pixels.
[[nodiscard]] double boiling(const Image& frame, const Image& earlier_frame);

/// The relMSE that noise alone gives each of two pictures that differ only in their seed.
[[nodiscard]] double noise_rel_mse(const Image& one, const Image& other, const Image& reference);

/// The image minus the reference.
[[nodiscard]] Image difference(const Image& image, const Image& reference);

/// Red where the image is brighter than the reference and blue where it is darker, at full strength
/// where luminance differs by the reference's own.
[[nodiscard]] DisplayImage difference_picture(const Image& image, const Image& reference);

/// The DisplaySettings::exposure that brings the lit bulk of the picture to 0.3. Noise, a black
/// background and the brightest tenth, such as lamps and the sun's disc, do not count. A black
/// image gives 0.
[[nodiscard]] float automatic_exposure(const Image& image);

} // namespace luxel
