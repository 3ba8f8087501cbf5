#pragma once

#include "luxel/image.hpp"

/// Open Image Denoise, through its `oidnDenoise` program on PATH. Failures are InputErrors.
namespace luxel::io {

/// Says how to install the program if it is missing.
void check_for_oidn();

/// The guides are averaged over each pixel, as the radiance is.
[[nodiscard]] Image run_oidn(const Image& radiance, const Image& albedo, const Image& normal);

} // namespace luxel::io
