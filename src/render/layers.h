#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// With `splits_light`, each sample and pixel has all four layers; else only the first.
static const uint layer_total = 0;
static const uint layer_sun = 1;
static const uint layer_sky = 2;
static const uint layer_indirect = 3;
static const uint split_layer_count = 4;

LUXEL_SHARED_END
