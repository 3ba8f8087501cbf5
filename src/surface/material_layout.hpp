#pragma once

#include "gpu/textures.hpp"
#include "luxel/settings.hpp"
#include "scene/snapshot.hpp"
#include "surface/surfaces.h"

namespace luxel::surface {

/// A snapshot's materials as shaders read them, on the host.
struct MaterialLayout {
    MaterialLayout(const scene::Snapshot& snapshot, MaterialMode mode, TextureFilter filter);
    MaterialLayout(const MaterialLayout&) = delete;
    MaterialLayout& operator=(const MaterialLayout&) = delete;

    /// The snapshot's materials as the mode shows them. Those that nothing uses are plain, so that
    /// they switch on no feature.
    std::vector<scene::Material> shown;
    std::vector<shared::Material> records;
    std::vector<shared::TextureUse> texture_uses;
    /// For each image, if textures are filtered.
    std::vector<std::vector<scene::Texture>> mip_levels;
    /// These point into those and into the snapshot.
    std::vector<gpu::TextureImage> images;
    std::vector<gpu::TextureView> views;
    bool has_clear_voxels = false;
};

} // namespace luxel::surface
