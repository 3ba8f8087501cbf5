#include "gpu/shader_library.hpp"

#include "luxel/error.hpp"

#include <algorithm>
#include <fstream>
#include <stdexcept>

namespace luxel::gpu {

std::vector<std::uint32_t> load_shader(std::string_view name, const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / (std::string(name) + ".spv");
    if (!folder.empty() && std::filesystem::is_regular_file(file)) {
        constexpr std::uint32_t spirv_magic = 0x07230203;
        std::vector<std::uint32_t> words(std::filesystem::file_size(file) / sizeof(std::uint32_t));
        std::ifstream(file, std::ios::binary)
            .read(reinterpret_cast<char*>(words.data()),
                  static_cast<std::streamsize>(std::span(words).size_bytes()));
        if (words.empty() || words.front() != spirv_magic) {
            throw InputError(file.string() + ": not SPIR-V");
        }
        return words;
    }
    const auto shaders = embedded_shaders();
    const auto found = std::ranges::find(shaders, name, &EmbeddedShader::name);
    if (found == shaders.end()) {
        throw std::logic_error("no shader is named " + std::string(name));
    }
    return {found->spirv.begin(), found->spirv.end()};
}

} // namespace luxel::gpu
