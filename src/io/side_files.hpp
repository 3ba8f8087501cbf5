#pragma once

#include "luxel/scene.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace luxel::io {

/// The regular file that `naming_file`, a glTF, OBJ or MTL file, means by `name`. The name may be
/// percent-encoded, be in Windows-1252, have backslashes, differ in case, or be a whole path on
/// another machine. Throws an InputError that quotes the name when it is a network address or is
/// missing, and, unless the options allow that, when it leads out of the naming file's folder tree.
[[nodiscard]] std::filesystem::path find_side_file(const std::filesystem::path& naming_file,
                                                   std::string_view name,
                                                   const LoadOptions& options);

/// Replaces each %XX by its byte. Any other percent sign stays.
[[nodiscard]] std::string percent_decoded(std::string_view text);

} // namespace luxel::io
