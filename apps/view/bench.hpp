#pragma once

#include "options.hpp"

namespace luxel::view {

/// Presents the walk of `luxel bench` in a window, and prints the times on standard output.
void bench(const ViewOptions& options);

} // namespace luxel::view
