#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace luxel::testing {

/// One number about a struct that C++ and Slang share, as each has it.
struct Measurement {
    std::string_view shader;
    std::string_view type;
    /// Such as "size", "stride" or "offset of MEMBER".
    std::string_view what;
    std::size_t in_shader = 0;
    std::size_t on_host = 0;
};

// The build writes these two: see layouts.cmake.

[[nodiscard]] std::span<const Measurement> measurements();
/// The name of every struct in a `.h` file.
[[nodiscard]] std::span<const char* const> shared_struct_names();

} // namespace luxel::testing
