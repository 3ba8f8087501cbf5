#include "gpu/pass.hpp"

#include "gpu/acceleration.hpp"
#include "gpu/attachments.hpp"
#include "gpu/draw_command.h"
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

std::vector<std::uint32_t> Pass::offsets_in_order() const {
    std::vector<std::uint32_t> offsets;
    for (const auto& block : pipeline_->reflection().blocks) {
        const auto found = block_offsets_.find(block.name);
        if (found == block_offsets_.end()) {
            throw std::logic_error(fmt::format("pass {} does not set {}", name_, block.name));
        }
        offsets.push_back(found->second);
    }
    return offsets;
}

void Pass::launch(std::uint32_t threads) {
    frame_->record_timed(name_, [&](const vk::raii::CommandBuffer& commands) {
        pipeline_->bind(commands, offsets_in_order(), textures_);
        pipeline_->launch(commands, threads);
    });
}

void Pass::draw(const Drawing& drawing) {
    // The least maxDrawIndirectCount.
    constexpr std::uint32_t most_at_once = 65535;
    constexpr std::uint32_t stride = sizeof(shared::DrawCommand);
    static_assert(stride == sizeof(vk::DrawIndexedIndirectCommand));

    const auto readable = [&](const Buffer& buffer) {
        return buffer ? *frame_->use(buffer, Stage::graphics, Access::read).buffer : vk::Buffer{};
    };
    const vk::Buffer indices = readable(drawing.indices);
    const vk::Buffer draws = readable(drawing.commands);
    const Allocation& output = frame_->use(drawing.output, Stage::transfer, Access::write);
    frame_->keep_alive(drawing.attachments);
    frame_->record_timed(name_, [&](const vk::raii::CommandBuffer& commands) {
        drawing.attachments->render(commands, drawing.background, [&] {
            pipeline_->bind(commands, offsets_in_order(), textures_);
            commands.bindIndexBuffer(indices, 0, vk::IndexType::eUint16);
            for (std::uint32_t first = 0; first < drawing.command_count; first += most_at_once) {
                commands.drawIndexedIndirect(draws, vk::DeviceSize{first} * stride,
                                             std::min(most_at_once, drawing.command_count - first),
                                             stride);
            }
        });
        drawing.attachments->copy_color(commands, output);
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
