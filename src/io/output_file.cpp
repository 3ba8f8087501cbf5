#include "luxel/output_file.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

namespace luxel {
namespace {

namespace fs = std::filesystem;

std::system_error last_error() {
    return {errno, std::generic_category()};
}

/// Runs `action`, and blames `file` for what the system refuses.
template <typename Action> void writing(const fs::path& file, const Action& action) {
    try {
        action();
    } catch (const std::system_error& error) {
        throw InputError(
            fmt::format("{}: cannot write: {}", file.string(), error.code().message()));
    }
}

void write_bytes(const fs::path& file, const char* mode, std::string_view bytes,
                 bool is_durable = false) {
    std::FILE* stream = std::fopen(file.c_str(), mode);
    if (stream == nullptr) {
        throw last_error();
    }
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() &&
                         (!is_durable || (std::fflush(stream) == 0 && fsync(fileno(stream)) == 0));
    if (std::fclose(stream) != 0 || !written) {
        throw last_error();
    }
}

/// A rename asks neither whether the old file is protected nor what it is.
void check_replaceable(const fs::path& file) {
    if (fs::is_directory(file) || !file.has_filename()) {
        throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    }
    if (fs::exists(file) && access(file.c_str(), W_OK) != 0) {
        throw last_error();
    }
}

} // namespace

void check_output_path(const fs::path& file) {
    writing(file, [&] {
        if (!fs::is_other(file)) {
            OutputFiles().add(file, "");
        }
    });
}

OutputFiles::~OutputFiles() {
    for (const Staged& file : staged_) {
        std::error_code ignored;
        fs::remove(file.temporary, ignored);
    }
}

void OutputFiles::add(const fs::path& file, std::string_view bytes) {
    writing(file, [&] {
        check_replaceable(file);
        if (fs::is_other(file)) {
            write_bytes(file, "wb", bytes);
            return;
        }
        const fs::path destination = fs::weakly_canonical(file);
        const fs::path temporary =
            destination.parent_path() / fmt::format(".luxel-{:08x}.tmp", std::random_device()());
        staged_.push_back({.temporary = temporary, .destination = destination});
        // A power cut must not leave an empty file in the place of a whole one.
        const bool replaces = fs::exists(destination);
        write_bytes(temporary, "wbx", bytes, replaces);
        if (replaces) {
            fs::permissions(temporary, fs::status(destination).permissions());
        }
    });
}

void OutputFiles::commit() {
    for (const Staged& file : staged_) {
        writing(file.destination, [&] { fs::rename(file.temporary, file.destination); });
    }
    staged_.clear();
}

void write_file(const fs::path& file, std::string_view bytes) {
    OutputFiles files;
    files.add(file, bytes);
    files.commit();
}

} // namespace luxel
