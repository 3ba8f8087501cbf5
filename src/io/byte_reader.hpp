#pragma once

#include "luxel/error.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <string_view>

namespace luxel::io {

static_assert(std::endian::native == std::endian::little, "values are copied as they are stored");

/// Takes values from the front of some bytes, and never reads past them.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

    [[nodiscard]] std::size_t remaining() const { return bytes_.size(); }

    std::string_view take(std::size_t size) {
        if (size > remaining()) {
            throw InputError(fmt::format("needs {} bytes where {} remain", size, remaining()));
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
