#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

struct PathCounters {
    /// The next path of the launch that no thread has taken.
    uint next_path;
    uint launch_rays;
    /// The low and high words of the rays in all launches.
    uint2 total_rays;
};

LUXEL_SHARED_END
