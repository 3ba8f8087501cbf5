#pragma once

#include "gpu/tracked_array.hpp"
#include "surface/leaf_block.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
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

    /// Makes room at once for blocks that are about to fill an empty pool.
    void expect(std::span<const LeafBlock> coming) {
        std::size_t count = 0;
        for (const LeafBlock& block : coming) {
            count += block.solid == scene::air ? block.words.size() : 0;
        }
        words.reserve(count + (count / 8));
        word_counts_.reserve(coming.size());
    }

    /// So that the first edits do not outgrow a buffer that takes long to replace.
    void add_spare_room() {
        const std::size_t beyond = words.size() - std::min(words.size(), quickly_copied_words);
        words.resize(words.size() + (beyond / 32 * 2));
    }

    gpu::PooledArray<std::uint32_t> words;

private:
    static constexpr std::size_t quickly_copied_words = 1U << 22U;

    std::map<scene::MaterialId, std::uint32_t> solids_;
    /// Of the others, by place.
    std::unordered_map<std::uint32_t, std::uint32_t> word_counts_;
};

} // namespace luxel::surface
