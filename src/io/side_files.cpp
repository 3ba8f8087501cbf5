#include "io/side_files.hpp"

#include "io/error_context.hpp"
#include "io/input_file.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <vector>

namespace luxel::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(std::string_view name, std::string_view cause) {
    throw InputError(fmt::format("{} {}", in_quotes(name), cause));
}

bool lies_in(const fs::path& file, const fs::path& folder) {
    return std::ranges::mismatch(folder, file).in1 == folder.end();
}

/// With links followed as far as the path exists.
fs::path real_path(const fs::path& path, std::string_view name) {
    std::error_code error;
    fs::path real = fs::weakly_canonical(path, error);
    if (error) {
        refuse(name, "cannot be read: " + error.message());
    }
    return real;
}

/// The same for names that differ only in case, or in how their accents are composed.
std::string folded(const std::string& name) {
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> text(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
    return text ? reinterpret_cast<const char*>(text.get()) : lowercase(name);
}

/// `path` as its folders spell it. Windows and macOS are lenient, and their files count on that.
fs::path in_actual_spelling(const fs::path& path) {
    std::error_code unreadable;
    if (fs::exists(fs::symlink_status(path, unreadable))) {
        return path;
    }
    fs::path actual;
    for (const fs::path& step : path) {
        std::vector<fs::path> matches;
        if (!fs::exists(actual / step, unreadable)) {
            const std::string wanted = folded(step);
            for (const fs::directory_entry& entry : fs::directory_iterator(actual, unreadable)) {
                if (folded(entry.path().filename()) == wanted) {
                    matches.push_back(entry.path());
                }
            }
        }
        actual = matches.size() == 1 ? matches.front() : actual / step;
    }
    return actual;
}

/// What a name may mean, the likeliest first.
std::vector<fs::path> readings_of(std::string_view written) {
    std::vector<fs::path> readings;
    const std::string decoded = percent_decoded(written);
    // Many exporters leave a file's own percent signs as they are, and Windows has its own accents.
    for (std::string spelling :
         {decoded, std::string(written), to_utf8(decoded, "WINDOWS-1252").value_or(decoded)}) {
        if (spelling.find('\0') == std::string::npos) {
            std::ranges::replace(spelling, '\\', '/');
            readings.emplace_back(spelling);
        }
    }
    // A whole path is mostly one on its author's machine, and the file came along beside it.
    for (const fs::path& whole : std::vector(readings)) {
        if (whole.is_absolute() || whole.native().find(":/") == 1) {
            readings.push_back(whole.filename());
        }
    }
    return readings;
}

} // namespace

fs::path find_side_file(const fs::path& naming_file, std::string_view name,
                        const LoadOptions& options) {
    constexpr std::string_view local_scheme = "file://";
    const std::string_view written =
        name.substr(name.starts_with(local_scheme) ? local_scheme.size() : 0);
    if (written.find("://") != std::string_view::npos) {
        refuse(name, "is a network address; only local files are read");
    }
    const fs::path folder = real_path(fs::absolute(naming_file).parent_path(), name);
    std::string_view fault = "is missing";
    for (const fs::path& reading : readings_of(written)) {
        // Dots go first: after a missing folder, "missing/../link" would keep its link unresolved.
        fs::path file = real_path(in_actual_spelling((folder / reading).lexically_normal()), name);
        std::error_code missing;
        const fs::file_status status = fs::status(file, missing);
        if (!options.allow_outside_files && !lies_in(file, folder)) {
            fault = "is outside the folder of the file that names it; "
                    "--allow-outside-files lets it be read";
        } else if (fs::is_regular_file(status)) {
            options.check_named_file(file);
            return file;
        } else if (fs::exists(status)) {
            fault = "is not a regular file";
        }
        if (fs::exists(status)) {
            break;
        }
    }
    refuse(name, fault);
}

fs::path locate(const fs::path& folder, const fs::path& name) {
    std::string with_slashes = name;
    std::ranges::replace(with_slashes, '\\', '/');
    std::error_code missing;
    if (fs::exists(folder / name, missing)) {
        return folder / name;
    }
    const fs::path respelled = in_actual_spelling(fs::absolute(folder / with_slashes, missing));
    return fs::exists(respelled, missing) ? respelled : folder / name;
}

std::string percent_decoded(std::string_view text) {
    constexpr int hexadecimal = 16;
    constexpr std::size_t escape_size = 3;
    std::string decoded;
    while (!text.empty()) {
        unsigned char byte = 0;
        const bool escaped =
            text.front() == '%' && text.size() >= escape_size &&
            std::from_chars(text.data() + 1, text.data() + escape_size, byte, hexadecimal).ptr ==
                text.data() + escape_size;
        decoded += escaped ? static_cast<char>(byte) : text.front();
        text.remove_prefix(escaped ? escape_size : 1);
    }
    return decoded;
}

} // namespace luxel::io
