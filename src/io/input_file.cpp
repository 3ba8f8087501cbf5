#include "io/input_file.hpp"

#include "luxel/error.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace luxel::io {

std::string read_file(const std::filesystem::path& file) {
    std::error_code error;
    if (std::filesystem::is_other(file, error)) {
        throw InputError("cannot read: it is a pipe or a device, not a regular file");
    }
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) {
        throw InputError("cannot read: " + error.message());
    }
    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary)
             .read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw InputError("cannot read: " + std::generic_category().message(errno));
    }
    return bytes;
}

std::string lowercase_extension(const std::filesystem::path& file) {
    std::string extension = file.extension();
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    return extension;
}

} // namespace luxel::io
