#pragma once

#include "gpu/draw_command.h"

LUXEL_SHARED_BEGIN

struct Culling {
    /// One for each batch.
    Ptr<DrawCommand> commands;
};

LUXEL_SHARED_END
