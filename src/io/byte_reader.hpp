#pragma once

#include "luxel/error.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace luxel::io {

static_assert(std::endian::native == std::endian::little, "values are copied as they are stored");

/// The unsigned number that up to eight bytes spell, highest first.
[[nodiscard]] inline std::uint64_t big_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (const char byte : bytes) {
        value = (value << 8U) | static_cast<unsigned char>(byte);
    }
    return value;
}

/// Takes values from the front of some bytes, and never reads past them.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

    [[nodiscard]] std::size_t remaining() const { return bytes_.size(); }
    [[nodiscard]] const char* place() const { return bytes_.data(); }

    std::string_view take(std::size_t size) {
        if (size > remaining()) {
            throw InputError(
                fmt::format("cut short: needs {} bytes where {} remain", size, remaining()));
        }
        const std::string_view taken = bytes_.substr(0, size);
        bytes_.remove_prefix(size);
        return taken;
    }

    template <typename Value> Value read() {
        Value value{};
        std::memcpy(&value, take(sizeof(Value)).data(), sizeof(Value));
        return value;
    }

private:
    std::string_view bytes_;
};

} // namespace luxel::io
