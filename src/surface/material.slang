#include "surface/material.h"

ConstantBuffer<MaterialTable> material_table;

[SpecializationConstant]
const bool has_emitters = true;

Material load_material(uint index) {
    Material* stored = material_table.materials + index;
    return { stored->base_color, has_emitters ? stored->emission : float3(0.0) };
}
