#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace luxel::cli {

/// Tells whether a list of texts has changed. It is the same in every process of one build.
class Digest {
public:
    void add(std::string_view bytes) {
        constexpr std::size_t odd_factor = 0x9e3779b97f4a7c15;
        value_ = (value_ * odd_factor) + std::hash<std::string_view>()(bytes);
    }

    [[nodiscard]] std::string text() const { return fmt::format("{:016x}", value_); }

private:
    std::size_t value_ = 0;
};

} // namespace luxel::cli
