#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

static const uint threads_in_a_launch_row = 1U << 21U;

/// Of a kernel that runs in step, as lockstep.slang describes.
static const uint threads_in_step = 512;

LUXEL_SHARED_END
