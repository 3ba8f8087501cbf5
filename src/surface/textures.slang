// Textures need descriptor indexing, so shaders are built both with and without them.

import surface.surfaces;

#ifdef LUXEL_TEXTURES
static const bool has_textures = true;

struct TextureTable {
    Sampler2D<float4> images[];
}

/// A descriptor set of its own, which lasts as long as the scene.
ParameterBlock<TextureTable> textures;

float4 read_texture(uint descriptor, float2 uv) {
    return textures.images[NonUniformResourceIndex(descriptor)].SampleLevel(uv, 0.0);
}
#else
static const bool has_textures = false;

float4 read_texture(uint descriptor, float2 uv) {
    return 1.0;
}
#endif

/// The slots that some material fills.
[SpecializationConstant]
const uint texture_slots_in_use = 0xFFF;

struct TextureCoordinates {
    float2 first;
    float2 second;
}

/// `slot` must have a texture.
float4 read_slot(Material material, uint slot, TextureCoordinates coordinates) {
    const uint rank = countbits(material.texture_slots & ((1u << slot) - 1));
    const TextureUse use = load_record(surfaces.texture_uses + (material.first_texture_use + rank));
    const float3 uv = float3(has_vertex_extras && use.uv_set != 0 ? coordinates.second : coordinates.first, 1.0);
    return read_texture(use.descriptor, float2(dot(use.to_u, uv), dot(use.to_v, uv)));
}

bool has_slot(Material material, uint slot) {
    return has_textures && (texture_slots_in_use >> slot & 1) != 0 && (material.texture_slots >> slot & 1) != 0;
}

/// White if the slot has no texture.
float4 slot_factor(Material material, uint slot, TextureCoordinates coordinates) {
    if (has_slot(material, slot)) {
        return read_slot(material, slot, coordinates);
    }
    return 1.0;
}
