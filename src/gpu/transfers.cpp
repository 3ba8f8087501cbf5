#include "gpu/device.hpp"
#include "luxel/error.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace luxel::gpu {
namespace {

/// One core copies more slowly than the bus, and far more so into pages that are new.
void copy_in_parallel(std::span<const std::byte> from, std::byte* to) {
    constexpr std::size_t grain = 1U << 20U;
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, from.size(), grain),
                      [&](const auto& part) {
                          std::memcpy(to + part.begin(), &from[part.begin()], part.size());
                      });
}

} // namespace

/// A transfer goes in pieces, so that it fits beside what it fills. Two staging buffers take turns,
/// so that the host and the device copy at the same time.
class Device::Pieces {
public:
    Pieces(Device& device, std::uint64_t bytes, const BufferInfo& info)
        : bytes_(bytes), longest_(std::min({bytes, device.ledger().headroom() / 4, most_bytes})) {
        if (longest_ <= Reserve::bytes || !try_to_allocate(device, info)) {
            turn_ = std::unique_lock(device.reserve().mutex);
            staging_ = device.reserve().staging;
            longest_ = Reserve::bytes;
        }
    }

    [[nodiscard]] std::size_t count() const { return (bytes_ + longest_ - 1) / longest_; }
    [[nodiscard]] std::uint64_t start(std::size_t piece) const { return piece * longest_; }
    [[nodiscard]] std::uint64_t size(std::size_t piece) const {
        return std::min(longest_, bytes_ - start(piece));
    }
    [[nodiscard]] const Buffer& staging(std::size_t piece) const {
        return staging_[piece % staging_.size()];
    }

private:
    static constexpr std::uint64_t most_bytes = 1U << 23U;

    bool try_to_allocate(Device& device, const BufferInfo& info) {
        try {
            for (std::size_t piece = 0; piece < std::min(count(), staging_.size()); ++piece) {
                staging_[piece] = device.create_buffer(size(piece), info);
            }
            return true;
        } catch (const BudgetError&) {
            return false;
        }
    }

    std::uint64_t bytes_;
    std::uint64_t longest_;
    std::array<Buffer, 2> staging_;
    /// Held while those are the reserve.
    std::unique_lock<std::mutex> turn_;
};

void Device::write(const Buffer& buffer, std::uint64_t offset, std::span<const std::byte> bytes) {
    if (write_with_next_submission(buffer, offset, bytes)) {
        return;
    }
    const Pieces pieces(*this, bytes.size(), {"an upload", Category::staging, Memory::upload});
    Submission last;
    for (std::size_t piece = 0; piece < pieces.count(); ++piece) {
        copy_in_parallel(bytes.subspan(pieces.start(piece), pieces.size(piece)),
                         pieces.staging(piece).mapped().data());
        if (last) {
            wait(last);
        }
        last = submit([&](Commands& commands) {
            commands.copy(pieces.staging(piece), buffer,
                          {.to_offset = offset + pieces.start(piece), .size = pieces.size(piece)});
        });
    }
    // Else the staging memory would stand in the way of the next buffer.
    wait(last);
}

void Device::read(const Buffer& buffer, std::uint64_t offset, std::span<std::byte> bytes) {
    const Pieces pieces(*this, bytes.size(), {"a download", Category::staging, Memory::readback});
    const auto fetch = [&](std::size_t piece) {
        return piece == pieces.count() ? nullptr : submit([&](Commands& commands) {
            commands.copy(
                buffer, pieces.staging(piece),
                {.from_offset = offset + pieces.start(piece), .size = pieces.size(piece)});
        });
    };
    Submission next = fetch(0);
    for (std::size_t piece = 0; piece < pieces.count(); ++piece) {
        wait(next);
        next = fetch(piece + 1);
        copy_in_parallel(pieces.staging(piece).mapped().first(pieces.size(piece)),
                         &bytes[pieces.start(piece)]);
    }
}

} // namespace luxel::gpu
