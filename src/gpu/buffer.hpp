#pragma once

#include "gpu/ledger.hpp"

#include <cstddef>
#include <memory>
#include <span>

namespace luxel::gpu {

struct Allocation;

enum class Memory : std::uint8_t {
    device,
    /// The host writes it.
    upload,
    /// The host writes it and shaders read it often, so it lies on the device where it can.
    parameters,
    /// The host reads it.
    readback,
};

struct BufferInfo {
    /// What it is for, as a refusal names it.
    std::string_view purpose;
    Category category = Category::frame;
    Memory memory = Memory::device;
};

/// A shared handle. Its address is given only to a Pass that declares its use, and submitted work
/// keeps the memory alive.
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(std::shared_ptr<Allocation> allocation) : allocation_(std::move(allocation)) {}

    explicit operator bool() const { return allocation_ != nullptr; }
    [[nodiscard]] std::uint64_t size() const;
    /// Empty for Memory::device.
    [[nodiscard]] std::span<std::byte> mapped() const;

    [[nodiscard]] const std::shared_ptr<Allocation>& allocation() const { return allocation_; }

private:
    std::shared_ptr<Allocation> allocation_;
};

} // namespace luxel::gpu
