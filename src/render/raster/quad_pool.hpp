#pragma once

#include "gpu/device.hpp"
#include "luxel/settings.hpp"
#include "render/raster/raster.h"
#include "scene/snapshot.hpp"
#include "trace/quads.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace luxel::render {

/// Every grid's quads in one buffer. Regions that are meshed again go after the rest, and when the
/// buffer is full, those in use are packed into a new one that has room for half as many again.
class QuadPool {
public:
    /// Holds no grid.
    explicit QuadPool(const TracerSettings& settings) : settings_(settings) {}

    /// The pool for `grids`, which are this one's after some edits, unless this holds none. It
    /// writes only to room that this one does not use, so this one still serves.
    [[nodiscard]] QuadPool following(gpu::Device& device,
                                     std::span<const scene::GridInstance> grids,
                                     std::span<const scene::Material> materials) const;

    [[nodiscard]] const gpu::Buffer& quads() const { return quads_; }
    /// For each instance, `tree_corners` has the cell that shaders count from.
    [[nodiscard]] std::vector<shared::Batch>
    batches(std::span<const glm::ivec3> tree_corners) const;

private:
    /// One region's quads, and batches that count from the first of them.
    struct Patch {
        explicit Patch(const trace::RegionQuads& region);

        glm::ivec3 corner;
        std::vector<std::uint32_t> quads;
        std::vector<shared::Batch> batches;
    };
    struct StoredPatch {
        std::shared_ptr<const Patch> patch;
        /// In the buffer, once it is there.
        std::optional<std::uint32_t> first;
    };
    /// What the instances of one grid share.
    struct MeshedGrid {
        std::shared_ptr<const scene::VoxelGrid> grid;
        std::vector<StoredPatch> patches;
    };

    /// `earlier` may be null.
    [[nodiscard]] MeshedGrid mesh(const scene::GridInstance& instance,
                                  std::span<const scene::Material> materials,
                                  const MeshedGrid* earlier) const;
    void store_new_patches(gpu::Device& device);

    TracerSettings settings_;
    std::vector<MeshedGrid> grids_;
    /// For each instance, its place among those.
    std::vector<std::size_t> grid_of_;
    gpu::Buffer quads_;
    /// The quads written so far, in use or not.
    std::size_t written_ = 0;
};

} // namespace luxel::render
