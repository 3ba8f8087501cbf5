// measure_layouts OUTPUT.cpp SHADER.spv...
// Writes measurements(), with the shaders' numbers as literals and the host's as expressions.

#include "shared_structs.hpp"

#include <fmt/core.h>
#include <spirv_cross/spirv_cross.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <span>

namespace {

using spirv_cross::SPIRType;

std::vector<std::uint32_t> read_words(const std::filesystem::path& file) {
    std::vector<std::uint32_t> words(std::filesystem::file_size(file) / sizeof(std::uint32_t));
    std::ifstream(file, std::ios::binary)
        .read(reinterpret_cast<char*>(words.data()),
              static_cast<std::streamsize>(std::span(words).size_bytes()));
    return words;
}

class Shader : spirv_cross::Compiler {
public:
    explicit Shader(const std::filesystem::path& file)
        : Compiler(read_words(file)), name_(file.stem()) {}

    [[nodiscard]] std::string rows() const {
        std::string text;
        ir.for_each_typed_id<SPIRType>([&](std::uint32_t id, const SPIRType& type) {
            // Slang adds the layout to a struct's name, as in View_natural. Arrays of a struct and
            // pointers to it have that struct as `self`.
            const std::string& spelled = get_name(type.self);
            const std::string name = spelled.substr(0, spelled.find('_'));
            if (std::ranges::count(luxel::testing::shared_structs, name) == 0 ||
                !has_member_decoration(type.self, 0, spv::DecorationOffset)) {
                return;
            }
            if (id == type.self) {
                text += struct_rows(name, type);
            } else if (has_decoration(id, spv::DecorationArrayStride) &&
                       type.parent_type == type.self) {
                text += row(name, "stride", get_decoration(id, spv::DecorationArrayStride),
                            fmt::format("sizeof({})", name));
            }
        });
        return text;
    }

private:
    [[nodiscard]] std::string row(std::string_view type, std::string_view what,
                                  std::size_t in_shader, std::string_view on_host) const {
        return fmt::format("{{\"{}\", \"{}\", \"{}\", {}, {}}},\n", name_, type, what, in_shader,
                           on_host);
    }

    /// An array's is its stride times its length.
    [[nodiscard]] std::size_t member_size(const SPIRType& type, std::uint32_t index) const {
        const SPIRType& member = get_type(type.member_types[index]);
        if (member.pointer && member.array.empty()) {
            return sizeof(std::uint64_t);
        }
        if (member.basetype == SPIRType::Struct && member.array.empty()) {
            return struct_size(member);
        }
        return get_declared_struct_member_size(type, index);
    }

    [[nodiscard]] std::size_t struct_size(const SPIRType& type) const {
        const auto last = static_cast<std::uint32_t>(type.member_types.size() - 1);
        return type_struct_member_offset(type, last) + member_size(type, last);
    }

    [[nodiscard]] std::string struct_rows(const std::string& name, const SPIRType& type) const {
        std::string text = row(name, "size", struct_size(type), fmt::format("sizeof({})", name));
        for (std::uint32_t index = 0; index < type.member_types.size(); ++index) {
            const std::string& member = get_member_name(type.self, index);
            text += row(name, "offset of " + member, type_struct_member_offset(type, index),
                        fmt::format("offsetof({}, {})", name, member));
            text += row(name, "size of " + member, member_size(type, index),
                        fmt::format("sizeof({}::{})", name, member));
        }
        return text;
    }

    std::string name_;
};

} // namespace

int main(int argc, char** argv) {
    const std::span arguments(argv, argc);
    std::string rows;
    for (const char* file : arguments.subspan(2)) {
        rows += Shader(file).rows();
    }
    std::ofstream output(arguments[1]);
    output << R"(#include "gpu/layout/measurements.hpp"
#include "shared_structs.hpp"
namespace luxel::testing {
using namespace shared;
const Measurement table[]{
)" << rows << R"(};
std::span<const Measurement> measurements() { return table; }
std::span<const char* const> shared_struct_names() { return shared_structs; }
}
)";
    return output.flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}
