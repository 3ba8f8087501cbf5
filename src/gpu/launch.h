#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

static const uint threads_in_a_launch_row = 1U << 21U;

LUXEL_SHARED_END
