#pragma once

#include "gpu/device.hpp"
#include "gpu/tracked_array.hpp"

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace luxel::gpu {

/// Keeps upload buffers from one update to the next, because allocating one takes longer than a
/// small update does.
class StagingPool {
public:
    static constexpr std::size_t largest_kept = 1U << 21U;

    /// One of at least this size that no pending work reads.
    [[nodiscard]] Buffer take(Device& device, std::size_t bytes);

private:
    std::vector<Buffer> buffers_;
};

/// Changes to several buffers that happen together or not at all. Until `commit` returns, which
/// like every other call may throw a BudgetError, no buffer and no handle has changed.
///
/// Work that is submitted before the commit sees the old contents, and later work the new. Only
/// filling a large null buffer waits for the device. A buffer that is too small is replaced by one
/// with room to spare. Each may be named once, and its handle must outlive the update.
class Update {
public:
    Update(Device& device, StagingPool& staging) : device_(&device), staging_(&staging) {}

    [[nodiscard]] Device& device() const { return *device_; }

    /// Writes `values` from byte `offset` on, which must be 0 for a null buffer.
    template <typename Values>
    void write(Buffer& buffer, const Values& values, const BufferInfo& info,
               std::size_t offset = 0) {
        const auto bytes = std::as_bytes(std::span(values));
        stage(buffer, offset, bytes, {{0, bytes.size()}}, info);
    }

    /// Sends what has changed in `array`, which `buffer` mirrors.
    template <typename Value>
    void patch(Buffer& buffer, TrackedArray<Value>& array, const BufferInfo& info) {
        stage(buffer, 0, std::as_bytes(array.values()), array.changes(), info);
        on_commit([&array] { array.forget_changes(); });
    }

    /// For host state that must change with the buffers. `publish` must not throw.
    void on_commit(std::function<void()> publish) { publishers_.push_back(std::move(publish)); }

    void commit();

    /// Those that go through staging memory.
    [[nodiscard]] std::size_t patched_bytes() const { return payload_.size(); }

private:
    struct Target {
        Buffer buffer;
        /// If not null, `buffer` takes the place of this one and starts as its copy.
        Buffer outgrown;
        /// From `payload_`.
        std::vector<Commands::Range> copies;
    };

    void stage(Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes,
               std::vector<ByteRange> changes, const BufferInfo& info);
    void record(Commands& commands, const Buffer& staging) const;

    Device* device_;
    StagingPool* staging_;
    std::vector<Target> targets_;
    std::vector<std::byte> payload_;
    std::vector<std::function<void()>> publishers_;
};

} // namespace luxel::gpu
