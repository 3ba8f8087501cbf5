#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// One indexed draw, laid out as Vulkan reads it from a buffer.
struct DrawCommand {
    uint index_count;
    uint instance_count;
    uint first_index;
    int vertex_offset;
    uint first_instance;
};

LUXEL_SHARED_END
