#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// Appends a decimal digit to a number, which so records what ran and in what order.
struct AppendDigit {
    Ptr<uint> number;
    uint digit;
    uint unused;
};

LUXEL_SHARED_END
