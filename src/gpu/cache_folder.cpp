#include "gpu/cache_folder.hpp"

#include "core/digest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <sstream>
#include <utility>
#include <vector>

namespace luxel::gpu {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".pipeline";

/// Of any driver. A host may keep files of its own in the folder.
bool is_cache_file(const fs::path& file) {
    constexpr std::size_t stem_length = 16 + 1 + 16;
    const std::string stem = file.stem();
    return file.extension() == extension && stem.size() == stem_length &&
           stem.find_first_not_of("0123456789abcdef-") == std::string::npos;
}

} // namespace

CacheFolder::CacheFolder(fs::path folder, std::uint64_t owner, std::uintmax_t most_bytes)
    : folder_(std::move(folder)), owner_(owner), most_bytes_(most_bytes) {}

fs::path CacheFolder::file_of(std::size_t key) const {
    return folder_ / fmt::format("{:016x}-{:016x}{}", owner_, key, extension);
}

std::uint64_t CacheFolder::checksum_of(std::size_t key, std::string_view bytes) const {
    Digest digest;
    digest.add(owner_, key);
    digest.add_bytes(std::as_bytes(std::span(bytes)));
    return digest.value();
}

std::string CacheFolder::read(std::size_t key) const {
    if (folder_.empty()) {
        return {};
    }
    // Drivers trust these bytes. The checksum also covers a write that was cut short or raced.
    std::ifstream stream(file_of(key), std::ios::binary);
    std::uint64_t checksum = 0;
    std::ostringstream rest;
    if (!(stream >> checksum && stream.ignore() && rest << stream.rdbuf()) ||
        checksum_of(key, rest.view()) != checksum) {
        return {};
    }
    std::error_code ignored;
    fs::last_write_time(file_of(key), fs::file_time_type::clock::now(), ignored);
    return std::move(rest).str();
}

void CacheFolder::write(std::size_t key, std::string_view bytes) const {
    if (folder_.empty()) {
        return;
    }
    try {
        fs::create_directories(folder_);
        std::ofstream(file_of(key), std::ios::binary) << checksum_of(key, bytes) << '\n' << bytes;
        prune();
    } catch (const fs::filesystem_error&) {
        // The folder is out of reach, or another process is pruning it.
        return;
    }
}

void CacheFolder::prune() const {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
        if (is_cache_file(entry)) {
            files.emplace_back(entry.last_write_time(), entry);
        }
    }
    std::ranges::sort(files, std::greater());
    std::uintmax_t bytes = 0;
    for (const auto& [used, file] : files) {
        bytes += fs::file_size(file);
        if (bytes > most_bytes_) {
            fs::remove(file);
        }
    }
}

} // namespace luxel::gpu
