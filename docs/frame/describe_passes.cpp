// describe_passes write|check PAGE.md SHADER.spv...
// Ends the page with tables of what each shader asks of the host, or checks that it ends so.

#include <fmt/core.h>
#include <spirv_cross/spirv_cross.hpp>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <span>

namespace {

using spirv_cross::SPIRType;

constexpr std::string_view marker = "<!-- The build target frame_tables writes the rest. -->\n";

std::string read_file(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    return {std::istreambuf_iterator(stream), {}};
}

std::vector<std::uint32_t> read_words(const std::filesystem::path& file) {
    const std::string bytes = read_file(file);
    std::vector<std::uint32_t> words(bytes.size() / sizeof(std::uint32_t));
    std::memcpy(words.data(), bytes.data(), std::span(words).size_bytes());
    return words;
}

void append(std::string& list, const std::string& item) {
    list += list.empty() || item.empty() ? item : ", " + item;
}

/// The buffers that a struct holds the addresses of, each with the bytes of one element.
std::string buffers_of(const spirv_cross::Compiler& shader, const SPIRType& type,
                       const std::string& prefix) {
    std::string list;
    for (std::uint32_t index = 0; index < type.member_types.size(); ++index) {
        const auto id = type.member_types[index];
        const std::string name = prefix + shader.get_member_name(type.self, index);
        const SPIRType& member = shader.get_type(id);
        if (member.pointer) {
            append(list, fmt::format("`{}` {}", name,
                                     shader.get_decoration(id, spv::DecorationArrayStride)));
        } else if (member.basetype == SPIRType::Struct) {
            append(list, buffers_of(shader, member, name + "."));
        }
    }
    return list;
}

std::string describe(std::span<char* const> files) {
    std::string passes =
        "\n| Shader | Threads in a group | Constant buffers, by binding |\n|---|---|---|\n";
    std::map<std::string, std::string> buffers;
    for (const std::filesystem::path file : files) {
        const spirv_cross::Compiler shader(read_words(file));
        std::map<std::uint32_t, std::string> bindings;
        for (const auto& block : shader.get_shader_resources().uniform_buffers) {
            const std::string& name = shader.get_name(block.id);
            bindings[shader.get_decoration(block.id, spv::DecorationBinding)] = name;
            buffers[name] = buffers_of(shader, shader.get_type(block.base_type_id), "");
        }
        std::string list;
        for (const auto& [binding, name] : bindings) {
            append(list, fmt::format("{} `{}`", binding, name));
        }
        passes +=
            fmt::format("| `{}` | {} | {} |\n", file.stem().string(),
                        shader.get_execution_mode_argument(spv::ExecutionModeLocalSize, 0), list);
    }
    passes += "\n| Constant buffer | Buffers that it addresses, with the bytes of an element "
              "|\n|---|---|\n";
    for (const auto& [name, list] : buffers) {
        passes += fmt::format("| `{}` | {} |\n", name, list);
    }
    return passes;
}

} // namespace

int main(int argc, char** argv) {
    const std::span arguments(argv, argc);
    const std::string page = read_file(arguments[2]);
    const std::string fresh =
        page.substr(0, page.find(marker)).append(marker) + describe(arguments.subspan(3));
    if (std::string_view(arguments[1]) == "write") {
        return (std::ofstream(arguments[2]) << fresh).flush() ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (page != fresh) {
        fmt::print("{} is out of date: build the target frame_tables\n", arguments[2]);
    }
    return page == fresh ? EXIT_SUCCESS : EXIT_FAILURE;
}
