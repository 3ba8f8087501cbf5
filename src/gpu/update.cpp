#include "gpu/update.hpp"

#include "gpu/frame.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace luxel::gpu {
namespace {

constexpr std::size_t least_staging_bytes = 1U << 16U;
// Sending this many unchanged bytes costs less than starting another copy.
constexpr std::size_t bridged_gap = 2048;
constexpr std::size_t least_spare_bytes = 1U << 16U;

/// In order, apart, and within `size`.
std::vector<ByteRange> merged(std::vector<ByteRange> ranges, std::size_t size) {
    std::ranges::sort(ranges, {}, &ByteRange::begin);
    std::vector<ByteRange> runs;
    for (ByteRange range : ranges) {
        range.end = std::min(range.end, size);
        if (range.begin >= range.end) {
            continue;
        }
        if (runs.empty() || range.begin > runs.back().end + bridged_gap) {
            runs.push_back(range);
        }
        runs.back().end = std::max(runs.back().end, range.end);
    }
    return runs;
}

/// A quarter more than is needed, but never so much that it is refused for the sake of that.
std::size_t grown_size(const Context& context, std::size_t needed) {
    const auto left_of = [&](std::size_t limit) { return std::max(limit, needed) - needed; };
    const std::size_t spare =
        std::min({std::max(needed / 4, least_spare_bytes), left_of(context.ledger.headroom()) / 8,
                  left_of(context.capabilities.largest_buffer)});
    return needed + (spare / 16 * 16);
}

} // namespace

Buffer StagingPool::take(Device& device, std::size_t bytes) {
    constexpr BufferInfo info{"an update", Category::staging, Memory::upload};
    if (bytes > largest_kept) {
        return device.create_buffer(bytes, info);
    }
    // A frame holds what it reads until it retires.
    const auto is_idle = [](const Buffer& buffer) { return buffer.allocation().use_count() == 1; };
    for (const Buffer& buffer : buffers_) {
        if (is_idle(buffer) && buffer.size() >= bytes) {
            return buffer;
        }
    }
    std::erase_if(buffers_, is_idle);
    const std::size_t rounded = std::bit_ceil(std::max(bytes, least_staging_bytes));
    const bool has_room = rounded < device.ledger().headroom() / 2;
    return buffers_.emplace_back(device.create_buffer(has_room ? rounded : bytes, info));
}

void Update::stage(Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes,
                   std::vector<ByteRange> changes, const BufferInfo& info) {
    if (!buffer) {
        on_commit([&buffer, filled = device_->upload(bytes, info)] { buffer = filled; });
        return;
    }
    Target target{.buffer = buffer};
    if (const std::size_t needed = offset + bytes.size(); needed > buffer.size()) {
        target = {.buffer = device_->create_buffer(grown_size(*device_->context(), needed), info),
                  .outgrown = buffer};
        on_commit([&buffer, larger = target.buffer] { buffer = larger; });
    }
    for (const auto& [begin, end] : merged(std::move(changes), bytes.size())) {
        target.copies.push_back({payload_.size(), offset + begin, end - begin});
        const auto run = bytes.subspan(begin, end - begin);
        payload_.insert(payload_.end(), run.begin(), run.end());
    }
    if (!target.copies.empty()) {
        targets_.push_back(std::move(target));
    }
}

void Update::record(Commands& commands, const Buffer& staging) const {
    for (const Target& target : targets_) {
        if (target.outgrown) {
            commands.copy(target.outgrown, target.buffer, {.size = target.outgrown.size()});
        }
    }
    // One barrier serves all the copies, since no two of them overlap.
    Frame& frame = commands.frame();
    const Allocation& source = frame.use(staging, Stage::transfer, Access::read);
    for (const Target& target : targets_) {
        frame.use(target.buffer, Stage::transfer, Access::write);
    }
    const vk::raii::CommandBuffer& recorder = frame.after_barriers();
    for (const Target& target : targets_) {
        std::vector<vk::BufferCopy> regions;
        for (const Commands::Range& copy : target.copies) {
            regions.push_back({copy.from_offset, copy.to_offset, copy.size});
        }
        recorder.copyBuffer(*source.buffer, *target.buffer.allocation()->buffer, regions);
    }
}

void Update::commit() {
    if (!targets_.empty()) {
        const Buffer staging = staging_->take(*device_, payload_.size());
        std::ranges::copy(payload_, staging.mapped().begin());
        device_->submit([&](Commands& commands) { record(commands, staging); });
    }
    for (const auto& publish : publishers_) {
        publish();
    }
}

} // namespace luxel::gpu
