#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

/// Places for files that must replace no other.
namespace luxel::cli {

/// A link that leads nowhere takes its name too.
[[nodiscard]] bool is_taken(const std::filesystem::path& file);

/// The first of STEM.EXT, STEM-2.EXT, STEM-3.EXT and so on that is not unfit.
[[nodiscard]] std::filesystem::path
unused_file(const std::filesystem::path& wanted,
            const std::function<bool(const std::filesystem::path&)>& is_unfit = is_taken);

/// PARENT/STEM-XXXXXX, which only the user can read. Throws std::system_error.
[[nodiscard]] std::filesystem::path new_folder(const std::filesystem::path& parent,
                                               const std::string& stem);

/// For work whose own disk has failed it: makes a folder in TMPDIR, and lets `write` fill it. After
/// an InputError there is none.
[[nodiscard]] std::optional<std::filesystem::path>
rescue_in_new_folder(const std::function<void(const std::filesystem::path&)>& write);

} // namespace luxel::cli
