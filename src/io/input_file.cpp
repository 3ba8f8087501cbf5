#include "io/input_file.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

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
