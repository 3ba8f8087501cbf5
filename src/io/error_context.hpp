#pragma once

#include "luxel/error.hpp"

#include <string>

namespace luxel::io {

/// Runs `work`, and puts "`subject`: " before the message of any InputError.
template <typename Work> auto naming(const std::string& subject, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError(subject + ": " + error.what());
    }
}

} // namespace luxel::io
