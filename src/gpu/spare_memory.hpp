#pragma once

#include "gpu/vulkan.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <optional>

namespace luxel::gpu {

/// One allocation of the driver's.
struct MemoryBlock {
    vk::raii::DeviceMemory memory{nullptr};
    std::uint32_t type = 0;
    std::uint64_t size = 0;
    /// Null until the host needs it.
    void* mapped = nullptr;
};

/// Blocks that nothing uses, kept because a driver takes longer to allocate, map and free one than
/// a small picture takes to render. Any thread may use it.
class SpareMemory {
public:
    SpareMemory() = default;
    explicit SpareMemory(bool keeps_blocks) : keeps_blocks_(keeps_blocks) {}

    [[nodiscard]] std::optional<MemoryBlock> take(std::uint32_t type, std::uint64_t size) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find_if(blocks_, [&](const MemoryBlock& block) {
            return block.type == type && block.size == size;
        });
        if (found == blocks_.end()) {
            return std::nullopt;
        }
        MemoryBlock block = std::move(*found);
        blocks_.erase(found);
        return block;
    }

    void keep(MemoryBlock block) {
        if (keeps_blocks_ && block.size <= most_bytes) {
            const std::scoped_lock lock(mutex_);
            blocks_.push_front(std::move(block));
        }
        shrink_to(most_bytes);
    }

    /// Frees the oldest first.
    void shrink_to(std::uint64_t most) {
        const std::scoped_lock lock(mutex_);
        for (std::uint64_t kept = bytes(); blocks_.size() > most_blocks || kept > most;) {
            kept -= blocks_.back().size;
            blocks_.pop_back();
        }
    }

    /// `types` has a bit for each memory type that counts.
    [[nodiscard]] std::uint64_t bytes(std::uint32_t types = ~0U) const {
        const std::scoped_lock lock(mutex_);
        std::uint64_t sum = 0;
        for (const MemoryBlock& block : blocks_) {
            sum += (types & (1U << block.type)) != 0 ? block.size : 0;
        }
        return sum;
    }

private:
    static constexpr std::uint64_t most_bytes = 192'000'000;
    static constexpr std::size_t most_blocks = 128;

    bool keeps_blocks_ = true;
    mutable std::recursive_mutex mutex_;
    /// Newest first.
    std::deque<MemoryBlock> blocks_;
};

} // namespace luxel::gpu
