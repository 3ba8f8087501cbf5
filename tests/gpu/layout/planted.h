#pragma once

#include "gpu/shader_types.h"

// Structs that C++ and Slang lay out differently, to show that the check can fail.

LUXEL_SHARED_BEGIN

/// A bool takes one byte in C++ and four in a shader.
struct PlantedBools {
    bool first;
    bool second;
};

/// Only C++ pads this to its alignment, which moves whatever follows it in another struct.
struct PlantedPadding {
    Ptr<uint> address;
    uint count;
};

struct PlantedArray {
    bool flags[3];
    float3 sound[2];
};

LUXEL_SHARED_END
