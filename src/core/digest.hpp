#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace luxel {

/// A 64-bit hash against accidents. Each step can be undone, so a change to one word always shows.
class Digest {
public:
    [[nodiscard]] std::uint64_t value() const { return state_; }

    void add_bytes(std::span<const std::byte> bytes) {
        mix(bytes.size());
        for (; bytes.size() >= sizeof(state_); bytes = bytes.subspan(sizeof(state_))) {
            std::uint64_t word = 0;
            std::memcpy(&word, bytes.data(), sizeof(word));
            mix(word);
        }
        for (const std::byte rest : bytes) {
            mix(std::to_integer<std::uint64_t>(rest));
        }
    }

    /// Values without padding, and vectors and optionals of those.
    template <typename... Values> void add(const Values&... values) { (add_one(values), ...); }

private:
    template <typename Value> void add_one(const Value& value) {
        static_assert(std::is_trivially_copyable_v<Value>);
        add_bytes(std::as_bytes(std::span(&value, 1)));
    }
    template <typename Value> void add_one(const std::vector<Value>& values) {
        add_bytes(std::as_bytes(std::span(values)));
    }
    template <typename Value> void add_one(const std::optional<Value>& value) {
        add(value.has_value(), value.value_or(Value{}));
    }

    void mix(std::uint64_t word) {
        state_ = (state_ ^ word) * 0x9E3779B97F4A7C15U;
        state_ ^= state_ >> 29U;
    }

    std::uint64_t state_ = 0x243F6A8885A308D3U;
};

} // namespace luxel
