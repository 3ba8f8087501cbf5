#include "shade/smoothness.hpp"

#include "scene/solids.hpp"
#include "shade/roughness.h"

namespace luxel::shade {
namespace {

constexpr std::size_t sampled_side = 16;

/// As a mirror's or a pane's is. In others, smooth texels tend to be unused, or noise of
/// compression.
bool is_mostly_smooth(const scene::Texture& texture, float roughness) {
    std::size_t smooth = 0;
    for (std::size_t sample = 0; sample < sampled_side * sampled_side; ++sample) {
        // A slanted lattice, so that each sample has a row and a column of its own.
        const std::size_t column = (sample % sampled_side * sampled_side) + (sample / sampled_side);
        const std::size_t x = column * texture.width / (sampled_side * sampled_side);
        const std::size_t y = sample * texture.height / (sampled_side * sampled_side);
        const float green = texture.texels[(4 * ((y * texture.width) + x)) + 1];
        smooth += roughness * green / 255.0F < shared::least_roughness ? 1 : 0;
    }
    return 2 * smooth > sampled_side * sampled_side;
}

} // namespace

bool casts_caustics(const scene::Material& material, const scene::Snapshot& snapshot) {
    using enum scene::TextureSlot;
    const auto is_smooth = [&](float roughness, scene::TextureSlot slot) {
        const auto use = material.textures.find(slot);
        return roughness < shared::least_roughness ||
               (use != material.textures.end() &&
                is_mostly_smooth(*snapshot.textures[use->second.texture], roughness));
    };
    // Between indices that are alike, solid glass is smooth at any roughness.
    return scene::bounds_a_volume(material) ||
           (material.metallic + material.specular + material.transmission > 0.0F &&
            is_smooth(material.roughness, metallic_roughness)) ||
           (material.clearcoat > 0.0F &&
            is_smooth(material.clearcoat_roughness, clearcoat_roughness));
}

} // namespace luxel::shade
