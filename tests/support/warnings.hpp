#pragma once

#include "luxel/log.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace luxel::testing {

/// Collects the library's messages while it exists.
struct Warnings {
    Warnings() {
        set_log_callback([this](LogLevel, std::string_view text) { texts.emplace_back(text); });
    }
    Warnings(const Warnings&) = delete;
    Warnings& operator=(const Warnings&) = delete;
    ~Warnings() { set_log_callback({}); }

    std::vector<std::string> texts;
};

} // namespace luxel::testing
