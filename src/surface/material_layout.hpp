#pragma once

#include "gpu/textures.hpp"
#include "gpu/tracked_array.hpp"
#include "luxel/settings.hpp"
#include "scene/snapshot.hpp"
#include "surface/surfaces.h"

#include <span>

namespace luxel::surface {

/// A snapshot's materials as shaders read them, on the host.
struct MaterialLayout {
    MaterialLayout(const scene::Snapshot& snapshot, MaterialMode shown_mode);

    /// Whether the materials in use emit the same in both. Light trees hold copies of that.
    [[nodiscard]] bool emits_as_in(const scene::Snapshot& before,
                                   const scene::Snapshot& after) const;
    /// Takes up the materials that `after` has changed or added. None is ever dropped, since the
    /// cells of `before` are still read while their changes are followed.
    void follow(const scene::Snapshot& before, const scene::Snapshot& after,
                std::span<const scene::MaterialId> changed);
    /// Also shows the materials in these bricks of a grid, from now on.
    void show_cells(const scene::Snapshot& snapshot, std::size_t grid,
                    std::span<const glm::ivec3> bricks);

    struct Image {
        /// All snapshots of a world share it.
        const scene::Texture* texture = nullptr;
        bool is_srgb = false;
    };

    MaterialMode mode;
    /// The snapshot's materials as the mode shows them. Those that nothing has used are plain, so
    /// that they switch on no feature.
    std::vector<scene::Material> shown;
    gpu::TrackedArray<shared::Material> records;
    std::vector<shared::TextureUse> texture_uses;
    std::vector<Image> images;
    std::vector<gpu::TextureView> views;
    bool has_clear_voxels = false;

private:
    enum class Use : std::uint8_t { none, triangles, cells };

    void show(const scene::Snapshot& snapshot, std::size_t material, Use use);

    std::vector<Use> uses_;
};

} // namespace luxel::surface
