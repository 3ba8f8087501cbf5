#pragma once

#include "core/range_allocator.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace luxel::gpu {

/// The bytes from `begin` up to, not including, `end`.
struct ByteRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// The host's copy of a buffer, which knows the parts that the device has yet to get.
template <typename Value> class TrackedArray {
public:
    [[nodiscard]] std::span<const Value> values() const { return values_; }
    [[nodiscard]] std::size_t size() const { return values_.size(); }
    [[nodiscard]] const Value& operator[](std::size_t index) const { return values_[index]; }

    /// `index` may be one past the end. Writing what is there already is no change.
    void set(std::size_t index, const Value& value) {
        if (index == size() || !std::ranges::equal(bytes_of(values_[index]), bytes_of(value))) {
            resize(std::max(size(), index + 1));
            values_[index] = value;
            mark(index, 1);
        }
    }

    void reserve(std::size_t count) { values_.reserve(count); }

    // The caller of these two reports what is new to `mark`.
    void resize(std::size_t count) { values_.resize(count); }
    [[nodiscard]] std::span<Value> unmarked() { return values_; }
    void mark(std::size_t first, std::size_t count) {
        const ByteRange range{first * sizeof(Value), (first + count) * sizeof(Value)};
        if (!changes_.empty() && changes_.back().begin <= range.begin &&
            range.begin <= changes_.back().end) {
            changes_.back().end = std::max(changes_.back().end, range.end);
        } else {
            changes_.push_back(range);
        }
    }

    /// In no order. They may overlap, and may reach past the end.
    [[nodiscard]] const std::vector<ByteRange>& changes() const { return changes_; }
    void forget_changes() { changes_.clear(); }

private:
    static std::span<const std::byte> bytes_of(const Value& value) {
        return std::as_bytes(std::span(&value, 1));
    }

    std::vector<Value> values_;
    std::vector<ByteRange> changes_;
};

/// One that holds runs of values, and reuses the room of those that are released. That is safe at
/// once, since the copy that overwrites a run waits for all earlier work that reads the buffer.
template <typename Value> class PooledArray : public TrackedArray<Value> {
public:
    /// Returns the run's first index.
    [[nodiscard]] std::size_t store(std::span<const Value> run) {
        const std::size_t first = ranges_.take(run.size());
        this->resize(ranges_.end());
        std::ranges::copy(run, this->unmarked().subspan(first).begin());
        this->mark(first, run.size());
        return first;
    }

    void release(std::size_t first, std::size_t count) {
        ranges_.give_back(first, count);
        this->resize(ranges_.end());
    }

private:
    RangeAllocator ranges_;
};

} // namespace luxel::gpu
