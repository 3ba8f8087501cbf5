#pragma once

#include "scene/snapshot.hpp"

#include <limits>
#include <span>
#include <unordered_map>

namespace luxel::scene {

/// Air is not counted.
inline constexpr std::size_t max_materials = std::numeric_limits<MaterialId>::max();

/// Throws an InputError if `count` is above `max_materials`.
void check_material_count(std::size_t count);

/// Joins snapshots into one, which shares their grids, meshes and textures. Their environments are
/// left behind.
class Assembly {
public:
    /// Where a part's instances and materials lie in the whole.
    struct Numbering {
        std::size_t first_grid = 0;
        std::size_t first_mesh = 0;
        std::size_t own_grid_count = 0;
        MaterialId material_base = 0;

        /// Of the part's instance `own`, once the whole has `grid_count` grids.
        [[nodiscard]] std::uint32_t instance(std::size_t own, std::size_t grid_count) const {
            return static_cast<std::uint32_t>(own < own_grid_count ? first_grid + own
                                                                   : grid_count + first_mesh +
                                                                         (own - own_grid_count));
        }
    };

    /// Adds a part's materials, and those of its textures that are new. Returns the number that
    /// `place` needs. Throws an InputError when there are too many.
    [[nodiscard]] MaterialId
    add_materials(std::span<const Material> materials,
                  std::span<const std::shared_ptr<const Texture>> textures);

    /// Adds the part's grids, meshes, lights and cameras. The first opening camera is kept. A
    /// `name` replaces the instances' own. Throws an InputError if an instance's transform is no
    /// longer finite and invertible.
    Numbering place(const Snapshot& part, MaterialId material_base,
                    const glm::dmat4x3& world_from_part, const std::string& name = {},
                    bool with_cameras = true);

    /// Both of those, where the part stands. Its render choices fill those that are still unset,
    /// and the first timeline is kept.
    Numbering append(const Snapshot& part);

    [[nodiscard]] Snapshot build() &&;

private:
    Snapshot whole_;
    /// Of the part that the timeline came with.
    Numbering timeline_numbering_;
    std::unordered_map<const Texture*, std::uint32_t> texture_indices_;
};

} // namespace luxel::scene
