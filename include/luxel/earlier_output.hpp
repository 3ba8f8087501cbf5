#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// For a program that writes over its earlier outputs, and over nothing else.
namespace luxel {

/// Up to 64 KiB of what OutputFiles would replace. Empty if nothing would be lost: for a new or
/// empty file, a pipe, a device or /dev/stdout. Throws an InputError that names the file and the
/// cause.
[[nodiscard]] std::string start_of_replaced_file(const std::filesystem::path& file);

/// Whether a file that starts so may be from `encode_png`, `encode_exr` or `encode_pfm`. A PFM file
/// has no place for its writer's name, so any counts.
[[nodiscard]] bool is_own_image(std::string_view start);

} // namespace luxel
