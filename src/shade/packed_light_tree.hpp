#pragma once

#include "gpu/tracked_array.hpp"
#include "shade/emitter.hpp"
#include "shade/light_tree.h"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace luxel::shade {

/// The arrays of a shared::LightTree, on the host.
///
/// So that a change costs in proportion to its size, the tree is a chain of tiers, each under half
/// the size of the one before. New emitters make a new tier, together with
/// the tiers that would break that rule. Removed ones go dark until their tier is next built.
class PackedLightTree {
public:
    /// `removed` are areas' surface ids. Leaves out emitters that give no light, such as degenerate
    /// triangles. The result does not depend on the number of threads.
    void amend(std::span<const std::uint64_t> removed, std::span<const Emitter> added);
    /// Gives each area the id that `new_id` makes of its own.
    void renumber(const std::function<std::uint64_t(std::uint64_t)>& new_id);
    /// Removes every emitter.
    void clear();

    [[nodiscard]] std::uint32_t root_link() const { return root_link_; }
    /// Whether it has ever held a point or a spot.
    [[nodiscard]] bool has_points() const { return has_points_; }
    /// How many emitters have been sorted into tiers, counting each time.
    [[nodiscard]] std::uint64_t emitters_built() const { return emitters_built_; }

    gpu::TrackedArray<shared::LightNode> nodes;
    gpu::TrackedArray<shared::PackedEmitter> emitters;
    /// Empty if no emitter is an area.
    gpu::TrackedArray<std::uint32_t> slots;

private:
    struct Tier {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t dark_count = 0;
        shared::LightNode root{};
    };

    void darken(std::span<const std::uint64_t> surfaces);
    /// `node`, with the emitters below it at `indices`, which are in order, giving no light.
    [[nodiscard]] shared::LightNode darkened(shared::LightNode node,
                                             std::span<const std::uint32_t> indices);
    /// The number of leading tiers that can stay as they are.
    [[nodiscard]] std::size_t lasting_tiers(std::size_t added_count) const;
    void add_tier(std::span<const Emitter> members);
    void chain_tiers();

    /// Makes the table anew, for all emitters.
    void fill_slots();
    /// For the emitters from `first` on.
    void add_slots(std::size_t first);
    /// The slot that holds `surface`, or else the free one where it would go.
    [[nodiscard]] std::size_t find_slot(std::uint64_t surface) const;
    void free_slot(std::size_t slot);

    std::vector<Tier> tiers_;
    /// In the order of `emitters`. Dark ones have no emission, and no slot.
    std::vector<Emitter> sources_;
    std::uint32_t root_link_ = 0;
    bool has_points_ = false;
    std::uint64_t emitters_built_ = 0;
};

} // namespace luxel::shade
