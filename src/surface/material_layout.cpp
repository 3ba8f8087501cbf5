#include "surface/material_layout.hpp"

#include "scene/census.hpp"
#include "scene/solids.hpp"

#include <glm/common.hpp>
#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace luxel::surface {
namespace {

using scene::TextureSlot;

static_assert(static_cast<std::uint32_t>(TextureSlot::sheen_roughness) ==
              shared::slot_sheen_roughness);

scene::Material unused_material() {
    return {.ior = 1.0F};
}

/// Keeps what decides where the surface is, and with MaterialMode::diffuse its colour.
scene::Material lambertian(const scene::Material& material, MaterialMode mode) {
    const bool is_white = mode == MaterialMode::white;
    scene::Material plain{.base_color = is_white ? glm::vec3(1.0F) : material.base_color,
                          .double_sided = material.double_sided || scene::bounds_a_volume(material),
                          .alpha_mode = material.alpha_mode,
                          .alpha = material.alpha,
                          .alpha_cutoff = material.alpha_cutoff,
                          .normal_scale = material.normal_scale};
    for (const TextureSlot slot : {TextureSlot::base_color, TextureSlot::normal}) {
        if (material.textures.contains(slot)) {
            plain.textures[slot] = material.textures.at(slot);
        }
    }
    return plain;
}

shared::Material describe(const scene::Material& material, MaterialMode mode) {
    return {.base_color = material.base_color,
            .flags =
                (material.thin ? shared::material_is_thin : 0) |
                (material.double_sided ? shared::material_is_double_sided : 0) |
                (material.unlit ? shared::material_is_unlit : 0) |
                (material.alpha_mode == scene::AlphaMode::blend ? shared::material_blends : 0) |
                (mode == MaterialMode::white ? shared::material_is_white : 0),
            .alpha = material.alpha,
            .alpha_cutoff = material.alpha_cutoff,
            .emission = material.unlit ? glm::vec3(0.0F) : material.emission,
            .normal_scale = material.normal_scale,
            .metallic = material.metallic,
            .roughness = material.roughness,
            .specular = material.specular,
            .ior = material.ior,
            .specular_color = material.specular_color,
            .transmission = material.transmission,
            .sheen_color = material.sheen_color,
            .sheen_roughness = material.sheen_roughness,
            .clearcoat = material.clearcoat,
            .clearcoat_roughness = material.clearcoat_roughness,
            .clearcoat_normal_scale = material.clearcoat_normal_scale,
            .extinction = material.absorption + material.scattering,
            .anisotropy = material.anisotropy,
            .scattering = material.scattering};
}

/// The place of `key` among those seen so far; `add` runs if it is new.
template <typename Key, typename Add>
std::uint32_t intern(std::map<Key, std::uint32_t>& seen, const Key& key, const Add& add) {
    const auto [entry, is_new] = seen.emplace(key, static_cast<std::uint32_t>(seen.size()));
    if (is_new) {
        add();
    }
    return entry->second;
}

} // namespace

MaterialLayout::MaterialLayout(const scene::Snapshot& snapshot, MaterialMode shown_mode)
    : mode(shown_mode), shown(snapshot.materials.size(), unused_material()), uses_(shown.size()) {
    const std::vector<scene::Tally> tallies = scene::tally_by_material(snapshot);
    for (std::size_t index = 0; index < shown.size(); ++index) {
        if (tallies[index].cells + tallies[index].triangles > 0) {
            show(snapshot, index, tallies[index].cells > 0 ? Use::cells : Use::triangles);
        }
    }

    std::map<std::pair<std::uint32_t, bool>, std::uint32_t> image_of;
    std::map<gpu::TextureView, std::uint32_t> descriptor_of;
    for (const scene::Material& material : shown) {
        shared::Material record = describe(material, mode);
        record.first_texture_use = static_cast<std::uint32_t>(texture_uses.size());
        for (const auto& [slot, texture_use] : material.textures) {
            const bool is_srgb = slot == TextureSlot::base_color || slot == TextureSlot::emission ||
                                 slot == TextureSlot::specular_color ||
                                 slot == TextureSlot::sheen_color;
            const scene::Texture& texture = *snapshot.textures[texture_use.texture];
            const gpu::TextureView view{.image =
                                            intern(image_of, {texture_use.texture, is_srgb},
                                                   [&] { images.push_back({&texture, is_srgb}); }),
                                        .wrap_u = static_cast<gpu::Wrap>(texture_use.wrap_u),
                                        .wrap_v = static_cast<gpu::Wrap>(texture_use.wrap_v),
                                        .nearest = texture_use.nearest};
            record.texture_slots |= 1U << static_cast<std::uint32_t>(slot);
            const float texels_per_area =
                std::abs(glm::determinant(glm::mat2(texture_use.transform))) *
                static_cast<float>(texture.width) * static_cast<float>(texture.height);
            const std::uint32_t descriptor =
                intern(descriptor_of, view, [&] { views.push_back(view); });
            texture_uses.push_back(
                {.to_u = glm::row(texture_use.transform, 0),
                 .descriptor = descriptor | (texture_use.uv_set != 0 ? shared::reads_second_uv : 0),
                 .to_v = glm::row(texture_use.transform, 1),
                 .texels_per_unit = std::sqrt(texels_per_area)});
        }
        records.set(records.size(), record);
    }
}

void MaterialLayout::show(const scene::Snapshot& snapshot, std::size_t material, Use use) {
    const scene::Material& source = snapshot.materials[material];
    shown[material] = mode == MaterialMode::full ? source : lambertian(source, mode);
    has_clear_voxels |= use == Use::cells && shown[material].transmission > 0.0F;
    uses_[material] = use;
}

bool MaterialLayout::emits_as_in(const scene::Snapshot& before,
                                 const scene::Snapshot& after) const {
    const std::size_t count = std::min(before.materials.size(), after.materials.size());
    for (std::size_t index = 0; index < count; ++index) {
        if (uses_[index] != Use::none &&
            before.materials[index].emission != after.materials[index].emission) {
            return false;
        }
    }
    return true;
}

void MaterialLayout::follow(const scene::Snapshot& before, const scene::Snapshot& after,
                            std::span<const scene::MaterialId> changed) {
    shown.resize(std::max(shown.size(), after.materials.size()));
    uses_.resize(shown.size());
    for (const scene::MaterialId material : changed) {
        if (material >= before.materials.size()) {
            shown[material] = unused_material();
            uses_[material] = Use::none;
            records.set(material, describe(shown[material], mode));
        } else if (uses_[material] != Use::none) {
            show(after, material, uses_[material]);
            shared::Material record = describe(shown[material], mode);
            record.first_texture_use = records[material].first_texture_use;
            record.texture_slots = records[material].texture_slots;
            records.set(material, record);
        }
    }
}

void MaterialLayout::show_cells(const scene::Snapshot& snapshot, std::size_t grid,
                                std::span<const glm::ivec3> bricks) {
    const scene::GridInstance& instance = snapshot.grids[grid];
    const auto show_value = [&](scene::MaterialId value) {
        const std::size_t material = instance.material_base + value;
        if (uses_[material] == Use::cells || value == scene::air) {
            return;
        }
        const bool is_new = uses_[material] == Use::none;
        show(snapshot, material, Use::cells);
        if (is_new) {
            // It gets no textures, which mean nothing to voxels.
            records.set(material, describe(shown[material], mode));
        }
    };
    for (const glm::ivec3& key : bricks) {
        const scene::Brick& brick = instance.grid->brick_at(key * scene::brick_side);
        std::ranges::for_each(brick.cells ? std::span<const scene::MaterialId>(*brick.cells)
                                          : std::span(&brick.uniform, 1),
                              show_value);
    }
}

} // namespace luxel::surface
