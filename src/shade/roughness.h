#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// Below this a highlight is too narrow for floats, and the surface is a perfect mirror.
static const float least_roughness = 0.03F;

LUXEL_SHARED_END
