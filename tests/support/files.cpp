#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace luxel::testing {

std::optional<std::filesystem::path> corpus_folder() {
    const char* folder = std::getenv("LUXEL_CORPUS");
    if (folder == nullptr) {
        return std::nullopt;
    }
    if (!std::filesystem::is_directory(folder)) {
        throw std::runtime_error(std::string("LUXEL_CORPUS is not a folder: ") + folder);
    }
    return folder;
}

bool slow_tests_wanted() {
    return std::getenv("LUXEL_SLOW_TESTS") != nullptr;
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name,
                                           std::string_view bytes) const {
    std::filesystem::path file = path() / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    // Keeps seeds for the fuzzers.
    if (const char* seeds = std::getenv("LUXEL_KEEP_TEST_FILES")) {
        const auto folder =
            std::filesystem::path(seeds) / std::to_string(std::hash<std::string_view>()(bytes));
        std::filesystem::create_directories(folder);
        std::ofstream(folder / name.filename(), std::ios::binary) << bytes;
    }
    return file;
}

std::string contents_of(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), std::istreambuf_iterator<char>()};
}

} // namespace luxel::testing
