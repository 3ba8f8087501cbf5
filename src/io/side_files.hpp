#pragma once

#include "luxel/scene.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace luxel::io {

/// The regular file that `naming_file`, a glTF, OBJ or MTL file, means by `name`. The name may be
/// percent-encoded, be in Windows-1252, have backslashes, differ in case or in its accents' form,
/// or be a whole path on another machine. Throws an InputError that quotes the name when it is a
/// network address or is missing, and, unless the options allow that, when it leads out of the
/// naming file's folder tree.
[[nodiscard]] std::filesystem::path find_side_file(const std::filesystem::path& naming_file,
                                                   std::string_view name,
                                                   const LoadOptions& options);

/// The path `name` from `folder`, for a scene file. If nothing is there, it may have backslashes,
/// or differ in case or in its accents' form.
[[nodiscard]] std::filesystem::path locate(const std::filesystem::path& folder,
                                           const std::filesystem::path& name);

/// Replaces each %XX by its byte. Any other percent sign stays.
[[nodiscard]] std::string percent_decoded(std::string_view text);

} // namespace luxel::io
