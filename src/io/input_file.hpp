#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace luxel::io {

/// Throws an InputError that gives the cause, and leaves naming the file to the caller.
[[nodiscard]] std::string read_file(const std::filesystem::path& file,
                                    std::uint64_t most_bytes = UINT64_MAX);

/// The same, but UTF-16 that starts with a byte order mark becomes UTF-8.
[[nodiscard]] std::string read_text(const std::filesystem::path& file, std::uint64_t most_bytes);

/// Nothing if the bytes are not in the encoding, which is named as iconv names it.
[[nodiscard]] std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding);

/// Only A to Z change, whatever the locale.
[[nodiscard]] std::string lowercase(std::string_view text);

/// With its dot.
[[nodiscard]] std::string lowercase_extension(const std::filesystem::path& file);

} // namespace luxel::io
