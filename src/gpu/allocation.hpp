#pragma once

#include "gpu/barriers.hpp"
#include "gpu/buffer.hpp"
#include "gpu/context.hpp"

namespace luxel::gpu {

/// Throws a BudgetError if no allocation can be that large.
[[nodiscard]] vk::MemoryRequirements needs_of(const Context& context, const vk::raii::Image& image,
                                              std::string_view purpose);

/// Device memory with the ledger's grant for it. It may hold what an earlier owner left.
class GrantedMemory {
public:
    GrantedMemory(Context& context, const vk::MemoryRequirements& needs, const BufferInfo& info);
    GrantedMemory(const GrantedMemory&) = delete;
    GrantedMemory& operator=(const GrantedMemory&) = delete;
    ~GrantedMemory();

    [[nodiscard]] vk::DeviceMemory handle() const { return *block_.memory; }
    [[nodiscard]] std::byte* map();

private:
    Context* context_;
    Ledger::Grant grant_;
    MemoryBlock block_;
};

/// What a Buffer stands for.
struct Allocation {
    Allocation(std::shared_ptr<Context> owner, std::uint64_t bytes, const BufferInfo& info);

    std::shared_ptr<Context> context;
    std::uint64_t size;
    vk::raii::Buffer buffer;
    GrantedMemory storage;
    vk::DeviceAddress address = 0;
    std::span<std::byte> mapped;
    UseHistory history;
};

struct ImageInfo {
    std::string_view purpose;
    vk::Extent2D size;
    vk::Format format{};
    vk::ImageUsageFlags usage;
};

/// An image of one level in the frame's memory, with a view of it.
struct ImageAllocation {
    ImageAllocation(Context& context, const ImageInfo& info);

    vk::raii::Image image;
    GrantedMemory storage;
    vk::raii::ImageView view{nullptr};
};

} // namespace luxel::gpu
