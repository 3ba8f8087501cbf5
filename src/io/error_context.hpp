#pragma once

#include "luxel/error.hpp"

#include <string>
#include <string_view>

namespace luxel::io {

/// Runs `work`, and puts "`subject`: " before the message of any InputError.
template <typename Work> auto naming(const std::string& subject, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError(subject + ": " + error.what());
    }
}

/// Text from a file, quoted and escaped so that it fits in a one-line message.
[[nodiscard]] std::string in_quotes(std::string_view text);

} // namespace luxel::io
