#include "support/nbt_writer.hpp"

#include <libdeflate.h>

#include <cstdint>

namespace luxel::testing::nbt {
namespace {

std::string big_endian(std::uint64_t value, int width) {
    std::string digits;
    for (int byte = width - 1; byte >= 0; --byte) {
        digits += static_cast<char>(value >> (8 * byte));
    }
    return digits;
}

std::string text(std::string_view value) {
    return big_endian(value.size(), 2).append(value);
}

std::string tag(char type, std::string_view name, const std::string& payload) {
    return type + text(name) + payload;
}

std::string xyz(std::string_view name, const glm::ivec3& value) {
    return compound(name, integer("x", value.x) + integer("y", value.y) + integer("z", value.z));
}

} // namespace

std::string integer(std::string_view name, int value) {
    return tag(3, name, big_endian(value, 4));
}

std::string bytes(std::string_view name, const std::string& values) {
    return tag(7, name, big_endian(values.size(), 4) + values);
}

std::string compound(std::string_view name, const std::string& members) {
    return tag(10, name, members + '\0');
}

std::string list(std::string_view name, std::size_t count, const std::string& items) {
    return tag(9, name, big_endian(10, 1) + big_endian(count, 4) + items);
}

std::string sides(const glm::ivec3& size) {
    return tag(2, "Width", big_endian(size.x, 2)) + tag(2, "Height", big_endian(size.y, 2)) +
           tag(2, "Length", big_endian(size.z, 2));
}

std::string sponge(int version, const glm::ivec3& size, const std::map<int, std::string>& palette,
                   const std::vector<int>& indices) {
    std::string entries;
    for (const auto& [index, state] : palette) {
        entries += integer(state, index);
    }
    std::string data;
    for (int index : indices) {
        for (; index >= 128; index /= 128) {
            data += static_cast<char>(128 + (index % 128));
        }
        data += static_cast<char>(index);
    }
    const std::string header = integer("Version", version) + sides(size);
    if (version < 3) {
        return compound("Schematic",
                        header + compound("Palette", entries) + bytes("BlockData", data));
    }
    const std::string blocks =
        compound("Blocks", compound("Palette", entries) + bytes("Data", data));
    return compound("", compound("Schematic", header + blocks));
}

std::string region(std::string_view name, const glm::ivec3& position, const glm::ivec3& size,
                   const std::vector<std::string>& palette, const std::vector<int>& indices) {
    std::string entries;
    for (const std::string& block : palette) {
        entries += tag(8, "Name", text(block)) + '\0';
    }
    std::size_t bits = 2;
    while ((std::size_t{1} << bits) < palette.size()) {
        ++bits;
    }
    std::vector<std::uint64_t> words(((indices.size() * bits) + 63) / 64);
    for (std::size_t bit = 0; bit < indices.size() * bits; ++bit) {
        words[bit / 64] |= static_cast<std::uint64_t>((indices[bit / bits] >> (bit % bits)) & 1)
                           << (bit % 64);
    }
    std::string states = big_endian(words.size(), 4);
    for (const std::uint64_t word : words) {
        states += big_endian(word, 8);
    }
    return compound(name, xyz("Position", position) + xyz("Size", size) +
                              list("BlockStatePalette", palette.size(), entries) +
                              tag(12, "BlockStates", states));
}

std::string litematic(const std::string& regions) {
    return compound("", integer("Version", 6) + compound("Regions", regions));
}

std::string gzip(std::string_view plain) {
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(6);
    std::string packed(libdeflate_gzip_compress_bound(compressor, plain.size()), '\0');
    packed.resize(libdeflate_gzip_compress(compressor, plain.data(), plain.size(), packed.data(),
                                           packed.size()));
    libdeflate_free_compressor(compressor);
    return packed;
}

} // namespace luxel::testing::nbt
