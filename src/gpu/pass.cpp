#include "gpu/pass.hpp"

#include "gpu/acceleration.hpp"
#include "gpu/frame.hpp"
#include "gpu/pipeline.hpp"

#include <fmt/core.h>

namespace luxel::gpu {

Pass::Pass(Frame& frame, std::string_view name, const Pipeline& pipeline)
    : frame_(&frame), name_(name), pipeline_(&pipeline) {}

Address Pass::read(const Buffer& buffer, std::uint64_t offset) {
    if (!buffer) {
        return Address{frame_->harmless_address()};
    }
    return Address{frame_->use(buffer, pipeline_->stage(), Access::read).address + offset};
}

Address Pass::write(const Buffer& buffer, std::uint64_t offset) {
    return Address{frame_->use(buffer, pipeline_->stage(), Access::write).address + offset};
}

Address Pass::trace(const TopLevel& structure) {
    return Address{declare_read(*frame_, structure, pipeline_->stage())};
}

void Pass::sample(const std::shared_ptr<const TextureTable>& textures) {
    frame_->keep_alive(textures);
    textures_ = textures.get();
}

void Pass::set_bytes(std::string_view block, std::span<const std::byte> bytes) {
    const auto& blocks = pipeline_->reflection().blocks;
    const auto found = std::ranges::find(blocks, block, &Reflection::Block::name);
    if (found == blocks.end()) {
        return;
    }
    if (align_up(found->size, sizeof(Address)) != align_up(bytes.size(), sizeof(Address))) {
        throw std::logic_error(fmt::format("pass {} gives {} bytes to {}, which takes {}", name_,
                                           bytes.size(), block, found->size));
    }
    block_offsets_[found->name] = frame_->store_parameters(bytes);
}

void Pass::launch(std::uint32_t threads) {
    std::vector<std::uint32_t> offsets;
    for (const auto& block : pipeline_->reflection().blocks) {
        const auto found = block_offsets_.find(block.name);
        if (found == block_offsets_.end()) {
            throw std::logic_error(fmt::format("pass {} does not set {}", name_, block.name));
        }
        offsets.push_back(found->second);
    }
    frame_->record_timed(name_, [&](const vk::raii::CommandBuffer& commands) {
        pipeline_->launch(commands, offsets, textures_, threads);
    });
}

void Commands::clear(const Buffer& buffer) {
    const Allocation& target = frame_->use(buffer, Stage::transfer, Access::write);
    frame_->after_barriers().fillBuffer(*target.buffer, 0, VK_WHOLE_SIZE, 0);
}

void Commands::copy(const Buffer& from, const Buffer& to, const Range& range) {
    const Allocation& source = frame_->use(from, Stage::transfer, Access::read);
    const Allocation& target = frame_->use(to, Stage::transfer, Access::write);
    frame_->after_barriers().copyBuffer(
        *source.buffer, *target.buffer,
        vk::BufferCopy{range.from_offset, range.to_offset, range.size});
}

} // namespace luxel::gpu
