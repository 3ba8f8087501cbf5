#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

struct Material {
    float3 base_color;
    float3 emission;
};

struct MaterialTable {
    Ptr<Material> materials;
};

LUXEL_SHARED_END
