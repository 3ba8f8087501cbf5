#pragma once

#include <filesystem>

/// As the XDG base directory specification has them. Empty for a user who has no home.
namespace luxel::cli {

/// For what can be made again.
[[nodiscard]] std::filesystem::path cache_folder();
/// For what cannot.
[[nodiscard]] std::filesystem::path state_folder();

} // namespace luxel::cli
