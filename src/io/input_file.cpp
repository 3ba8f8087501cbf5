#include "io/input_file.hpp"

#include "core/require.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <memory>
#include <system_error>
#include <utility>

namespace luxel::io {

std::string read_file(const std::filesystem::path& file, std::uint64_t most_bytes) {
    std::error_code error;
    if (std::filesystem::is_other(file, error)) {
        throw InputError("cannot read: it is a pipe or a device, not a regular file");
    }
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) {
        throw InputError("cannot read: " + error.message());
    }
    if (size > most_bytes) {
        throw InputError(fmt::format("it has {} bytes; the limit is {}", size, most_bytes));
    }
    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary)
             .read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw InputError("cannot read: " + std::generic_category().message(errno));
    }
    return bytes;
}

std::string read_text(const std::filesystem::path& file, std::uint64_t most_bytes) {
    std::string bytes = read_file(file, most_bytes);
    if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) {
        return bytes;
    }
    std::optional<std::string> text = to_utf8(bytes, "UTF-16");
    require(text.has_value(), "it starts as UTF-16 text, but cannot be read so; save it as UTF-8");
    return std::move(*text);
}

std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    const std::unique_ptr<void, int (*)(iconv_t)> closer(converter, iconv_close);
    std::string text;
    char* from = const_cast<char*>(bytes.data()); // NOLINT(*-const-cast): iconv only reads it.
    for (std::size_t left = bytes.size(); left > 0;) {
        std::array<char, 4096> piece{};
        char* to = piece.data();
        std::size_t room = piece.size();
        if (iconv(converter, &from, &left, &to, &room) == SIZE_MAX && errno != E2BIG) {
            return std::nullopt;
        }
        text.append(piece.data(), to);
    }
    return text;
}

std::string lowercase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    });
    return lower;
}

std::string lowercase_extension(const std::filesystem::path& file) {
    return lowercase(file.extension().native());
}

} // namespace luxel::io
