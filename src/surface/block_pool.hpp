#pragma once

#include "gpu/tracked_array.hpp"
#include "surface/leaf_block.hpp"

#include <cstdint>
#include <map>
#include <unordered_map>

namespace luxel::surface {

/// The blocks of all trees. Solid blocks of one material share one copy, which stays for good.
class BlockPool {
public:
    /// Returns its place, in pairs of words. The block holds something.
    [[nodiscard]] std::uint32_t store(const LeafBlock& block) {
        if (const auto solid = solids_.find(block.solid); solid != solids_.end()) {
            return solid->second;
        }
        const auto place = static_cast<std::uint32_t>(words.store(block.words) / 2);
        if (block.solid != scene::air) {
            solids_[block.solid] = place;
        } else {
            word_counts_[place] = static_cast<std::uint32_t>(block.words.size());
        }
        return place;
    }

    void release(std::uint32_t place) {
        if (const auto counted = word_counts_.extract(place)) {
            words.release(2 * std::size_t{place}, counted.mapped());
        }
    }

    gpu::PooledArray<std::uint32_t> words;

private:
    std::map<scene::MaterialId, std::uint32_t> solids_;
    /// Of the others, by place.
    std::unordered_map<std::uint32_t, std::uint32_t> word_counts_;
};

} // namespace luxel::surface
