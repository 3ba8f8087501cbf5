#pragma once

#include "luxel/error.hpp"

#include <string>
#include <string_view>

namespace luxel {

/// Throws an InputError that states the rule, unless it holds.
inline void require(bool holds, std::string_view rule) {
    if (!holds) {
        throw InputError(std::string(rule));
    }
}

} // namespace luxel
