#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace luxel::io {

/// Throws an InputError that gives the cause, and leaves naming the file to the caller.
[[nodiscard]] std::string read_file(const std::filesystem::path& file,
                                    std::uint64_t most_bytes = UINT64_MAX);

/// Only A to Z change, whatever the locale.
[[nodiscard]] std::string lowercase(std::string_view text);

/// With its dot.
[[nodiscard]] std::string lowercase_extension(const std::filesystem::path& file);

} // namespace luxel::io
