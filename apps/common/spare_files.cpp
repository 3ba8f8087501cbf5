#include "spare_files.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <string>
#include <system_error>

namespace luxel::cli {

namespace fs = std::filesystem;

bool is_taken(const fs::path& file) {
    std::error_code unreadable;
    return fs::exists(fs::symlink_status(file, unreadable));
}

fs::path unused_file(const fs::path& wanted, const std::function<bool(const fs::path&)>& is_unfit) {
    fs::path file = wanted;
    for (int number = 2; is_unfit(file); ++number) {
        file.replace_filename(
            fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    }
    return file;
}

std::optional<fs::path> rescue_in_new_folder(const std::function<void(const fs::path&)>& write) {
    std::error_code error;
    std::string folder = fs::temp_directory_path(error) / "luxel-rescued-XXXXXX";
    if (error || mkdtemp(folder.data()) == nullptr) {
        return std::nullopt;
    }
    try {
        write(folder);
        return folder;
    } catch (const InputError&) {
        fs::remove(folder, error);
        return std::nullopt;
    }
}

} // namespace luxel::cli
