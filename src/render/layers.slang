// A path's light by where it came from, for the AOVs.

#include "render/layers.h"

[SpecializationConstant]
const bool splits_light = false;

uint layer_count() {
    return splits_light ? split_layer_count : 1;
}

/// These two leave `layer_total` alone.
void clear_layers(float3* layers) {
    for (uint layer = 1; layer < layer_count(); ++layer) {
        layers[layer] = 0.0;
    }
}

void add_to_layers(float3* layers, float3 value, uint scatterings, uint direct_layer) {
    const uint layer = scatterings > 1 ? layer_indirect : direct_layer;
    if (splits_light && scatterings > 0 && layer != layer_total) {
        layers[layer] += value;
    }
}
