#pragma once

#include "gpu/acceleration.hpp"
#include "gpu/tracked_array.hpp"
#include "luxel/settings.hpp"
#include "surface/layout.hpp"
#include "trace/driver_world.h"
#include "trace/quads.hpp"

#include <array>
#include <map>
#include <memory>
#include <span>
#include <vector>

namespace luxel::trace {

/// Every grid's quads in the form that the driver and the shaders take, on the host. Instances of
/// one grid share its patches, and after an edit those that it left alone.
class QuadLayout {
public:
    /// A region's quads, with cells counted from its corner.
    struct Patch {
        std::uint32_t first_quad = 0;
        std::uint32_t quad_count = 0;
        /// By how many cells they are widened.
        float overlap = 0.0F;
        /// Null in a new patch, for the owner to fill in.
        gpu::BottomLevel structure;
    };
    struct PlacedPatch {
        shared::QuadRegion region;
        Patch* patch = nullptr;
    };

    QuadLayout(const surface::Layout& layout, const TracerSettings& settings);

    /// Replaces the patches that an edit has changed, and those whose overlap no longer suits their
    /// distance from the render origin. Returns whether there were any.
    bool follow(const surface::Layout& layout);

    /// Every region of every instance.
    [[nodiscard]] std::vector<PlacedPatch> placed(const surface::Layout& layout) const;
    /// Four for each quad: counter-clockwise, seen from where rays come.
    void append_corners(const Patch& patch, std::vector<glm::vec3>& corners) const;

    gpu::PooledArray<std::uint32_t> quads;

private:
    /// A region's lowest cell in the grid.
    using Corner = std::array<int, 3>;
    struct Group {
        std::shared_ptr<const scene::VoxelGrid> grid;
        std::vector<std::uint32_t> instances;
        std::map<Corner, std::shared_ptr<Patch>> patches;
    };

    [[nodiscard]] std::span<const std::uint32_t> quads_of(const Patch& patch) const;
    bool set_regions(const surface::Layout& layout, Group& group,
                     std::span<const RegionQuads> regions);
    bool refit_overlaps(const surface::Layout& layout, Group& group);
    /// With no quads, leaves `patch` null.
    void replace(std::shared_ptr<Patch>& patch, std::span<const std::uint32_t> packed,
                 float overlap);

    TracerSettings settings_;
    std::vector<Group> groups_;
    /// For each instance.
    std::vector<std::size_t> group_of_;
    std::uint64_t arrangement_;
};

} // namespace luxel::trace
