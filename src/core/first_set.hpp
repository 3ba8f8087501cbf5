#pragma once

#include <optional>

namespace luxel {

template <typename Value>
[[nodiscard]] std::optional<Value> first_set(const std::optional<Value>& first,
                                             const std::optional<Value>& second) {
    return first.has_value() ? first : second;
}

} // namespace luxel
