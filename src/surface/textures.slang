// Textures need descriptor indexing, so shaders are built both with and without them.

import surface.surfaces;

#ifdef LUXEL_TEXTURES
static const bool has_textures = true;

struct TextureTable {
    Sampler2D<float4> images[];
}

/// A descriptor set of its own, which lasts as long as the scene.
ParameterBlock<TextureTable> textures;

float4 read_texture(uint descriptor, float2 uv, float level) {
    return textures.images[NonUniformResourceIndex(descriptor)].SampleLevel(uv, level);
}
#else
static const bool has_textures = false;

float4 read_texture(uint descriptor, float2 uv, float level) {
    return 1.0;
}
#endif

/// The slots that some material fills.
[SpecializationConstant]
const uint texture_slots_in_use = 0xFFF;

/// Textures have mip levels.
[SpecializationConstant]
const bool filters_textures = true;

struct TextureCoordinates {
    float2 first;
    float2 second;
    /// The width of the area to be averaged, in the units of each set.
    float2 footprints;
}

/// `slot` must have a texture.
TextureUse texture_use(Material material, uint slot) {
    const uint rank = countbits(material.texture_slots & ((1u << slot) - 1));
    return load_record(surfaces.texture_uses + (material.first_texture_use + rank));
}

extension TextureUse {
    property bool is_second { get { return has_vertex_extras && (descriptor & reads_second_uv) != 0; } }

    /// The width of the footprint.
    float texels_across(TextureCoordinates coordinates) {
        return texels_per_unit * (is_second ? coordinates.footprints.y : coordinates.footprints.x);
    }
}

float4 read_slot(Material material, uint slot, TextureCoordinates coordinates) {
    const TextureUse use = texture_use(material, slot);
    const float3 uv = float3(use.is_second ? coordinates.second : coordinates.first, 1.0);
    return read_texture(use.descriptor & ~reads_second_uv, float2(dot(use.to_u, uv), dot(use.to_v, uv)),
                        filters_textures ? log2(clamp(use.texels_across(coordinates), 1.0, 1e9)) : 0.0);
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
