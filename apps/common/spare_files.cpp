#include "spare_files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <stdexcept>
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

fs::path new_folder(const fs::path& parent, const std::string& stem) {
    fs::create_directories(parent);
    std::string folder = parent / (stem + "-XXXXXX");
    if (mkdtemp(folder.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), parent.string());
    }
    return folder;
}

std::optional<fs::path> rescue_in_new_folder(const std::function<void(const fs::path&)>& write) {
    fs::path folder;
    try {
        folder = new_folder(fs::temp_directory_path(), "luxel-rescued");
        write(folder);
        return folder;
    } catch (const std::runtime_error&) {
        std::error_code ignored;
        fs::remove(folder, ignored);
        return std::nullopt;
    }
}

} // namespace luxel::cli
