#include "io/minecraft/regions.hpp"

#include "io/error_context.hpp"
#include "io/minecraft/legacy_blocks.hpp"
#include "luxel/error.hpp"
#include "scene/voxel_grid.hpp"

#include <endian.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <unordered_map>

namespace luxel::io::minecraft {
namespace {

using nbt::Compound;
using nbt::Tag;
using nbt::Type;
using NamesByNumber = std::unordered_map<std::int64_t, std::string_view>;

constexpr std::uint32_t highest_index = std::numeric_limits<std::uint16_t>::max();

std::uint64_t volume(const CellBox& box) {
    const glm::u64vec3 size = box.size();
    return size.x * size.y * size.z;
}

void check_limit(std::uint64_t count, std::uint64_t limit, std::string_view what) {
    if (count > limit) {
        throw InputError(fmt::format("it has {} {}; the limit is {}", count, what, limit));
    }
}

std::string checked_state(std::string_view state) {
    check_limit(state.size(), max_state_length, "bytes in a block's name and properties");
    return std::string(state);
}

[[noreturn]] void refuse_index(std::uint32_t index) {
    throw InputError(fmt::format("a block has the index {}, which its palette lacks", index));
}

/// Sides are stored as 16 bits without a sign.
CellBox box_of_sides(const Compound& schematic) {
    const auto side = [&](std::string_view name) {
        const Tag tag = schematic.at(name);
        const std::int64_t length = tag.integer();
        if (tag.type != Type::int16 && (length < 0 || length > highest_index)) {
            tag.refuse(fmt::format("{} must be from 0 to {}", length, highest_index));
        }
        return static_cast<std::uint16_t>(length);
    };
    return {.max = {side("Width"), side("Height"), side("Length")}};
}

NamesByNumber names_by_number(const Tag& numbers_by_name) {
    NamesByNumber names;
    const Compound entries = numbers_by_name.compound();
    for (const Tag& entry : entries.members()) {
        names[entry.integer()] = entry.name;
    }
    return names;
}

/// Seven bits to a byte, lowest first; the eighth says that more follow. `bytes` has a last one.
std::uint16_t take_varint(std::string_view& bytes) {
    std::uint32_t value = 0;
    for (std::uint32_t shift = 0; shift < 21; shift += 7) {
        const auto byte = static_cast<std::uint8_t>(bytes.front());
        bytes.remove_prefix(1);
        value |= (byte & 0x7FU) << shift;
        if (byte < 0x80U && value <= highest_index) {
            return static_cast<std::uint16_t>(value);
        }
    }
    throw InputError(fmt::format("a block's index is above the limit of {}", highest_index));
}

/// Indices of one to three bytes. A table of counts leads to any of them.
class VarintIndices {
public:
    explicit VarintIndices(std::string_view bytes) : bytes_(bytes) {
        for (std::size_t start = 0; start < bytes.size(); start += stretch) {
            ends_before_.push_back(size());
            size_ += static_cast<std::uint32_t>(
                std::ranges::count_if(bytes.substr(start, stretch), is_last_byte));
        }
    }

    [[nodiscard]] std::uint32_t size() const { return size_; }

    void operator()(std::size_t first, std::span<std::uint16_t> indices) const {
        // From the last stretch that does not begin within or after the first index.
        const auto after = std::lower_bound(ends_before_.begin() + 1, ends_before_.end(), first);
        std::string_view rest = bytes_.substr((after - ends_before_.begin() - 1) * stretch);
        for (std::size_t passed = after[-1]; passed < first; rest.remove_prefix(1)) {
            passed += is_last_byte(rest.front()) ? 1 : 0;
        }
        for (std::uint16_t& index : indices) {
            index = take_varint(rest);
        }
    }

private:
    static constexpr std::size_t stretch = 256;

    static bool is_last_byte(char byte) { return static_cast<unsigned char>(byte) < 0x80U; }

    std::string_view bytes_;
    /// For each stretch of bytes, how many indices end before it.
    std::vector<std::uint32_t> ends_before_;
    std::uint32_t size_ = 0;
};

Region sponge_region(const Compound& schematic) {
    const std::int64_t version = schematic.at("Version").integer();
    if (version < 1 || version > 3) {
        throw InputError(fmt::format("has Sponge version {}; only 1 to 3 are read", version));
    }
    if (version == 3 && !schematic.find("Blocks")) {
        return {}; // It may hold only biomes or entities.
    }
    const Compound blocks = version == 3 ? schematic.at("Blocks").compound() : schematic;
    const CellBox box = box_of_sides(schematic);
    const Tag data = blocks.at(version == 3 ? "Data" : "BlockData");
    VarintIndices indices(data.array(Type::int8_array));
    if (indices.size() != volume(box)) {
        data.refuse(
            fmt::format("it has {} blocks where its size needs {}", indices.size(), volume(box)));
    }
    return {.box = box,
            .read = std::move(indices),
            .state_of = [states = names_by_number(blocks.at("Palette"))](std::uint16_t index) {
                if (!states.contains(index)) {
                    refuse_index(index);
                }
                return checked_state(states.at(index));
            }};
}

/// Mods' blocks go by the names that Schematica has stored.
auto legacy_states(const Compound& schematic) {
    const std::optional<Tag> mapping = schematic.find("SchematicaMapping");
    return [names = mapping ? names_by_number(*mapping) : NamesByNumber()](std::uint16_t index) {
        const int id = index / 16;
        const auto mapped = names.find(id);
        return mapped == names.end() || mapped->second.starts_with("minecraft:")
                   ? legacy_block_state(id, index % 16)
                   : checked_state(mapped->second);
    };
}

/// A block's index is its id times 16 plus its data value.
Region legacy_region(const Compound& schematic) {
    const CellBox box = box_of_sides(schematic);
    const auto one_for_each_block = [&](std::string_view name) {
        const Tag tag = schematic.at(name);
        const std::string_view bytes = tag.array(Type::int8_array);
        if (bytes.size() != volume(box)) {
            tag.refuse(
                fmt::format("it has {} blocks where its size needs {}", bytes.size(), volume(box)));
        }
        return bytes;
    };
    if (const auto edition = schematic.find("Materials"); edition && edition->text() != "Alpha") {
        edition->refuse(
            fmt::format("only \"Alpha\" block ids are read, not {}", in_quotes(edition->text())));
    }
    const std::optional<Tag> added = schematic.find("AddBlocks");
    // Early versions of Schematica give each block a whole byte.
    const bool adds_bytes = !added && schematic.find("Add");
    // WorldEdit puts the first block of a pair in the low half of its byte, and MCEdit in the high.
    const std::size_t high_turn =
        schematic.find("WEOffsetX") || schematic.find("WEOriginX") ? 1 : 0;
    const auto read = [ids = one_for_each_block("Blocks"), data = one_for_each_block("Data"),
                       halves = added ? added->array(Type::int8_array) : "",
                       wholes = adds_bytes ? one_for_each_block("Add") : "",
                       high_turn](std::size_t next, std::span<std::uint16_t> indices) {
        for (std::uint16_t& index : indices) {
            const std::uint32_t pair =
                next / 2 < halves.size() ? static_cast<std::uint8_t>(halves[next / 2]) : 0;
            const std::uint32_t half = next % 2 == high_turn ? pair >> 4U : pair & 0xFU;
            const std::uint32_t high = wholes.empty() ? half : wholes[next] & 0xF;
            const std::uint32_t id = (high << 8U) | static_cast<std::uint8_t>(ids[next]);
            index = static_cast<std::uint16_t>((id << 4U) | (data[next] & 0xF));
            ++next;
        }
    };
    return {.box = box, .read = read, .state_of = legacy_states(schematic)};
}

glm::ivec3 read_xyz(const Tag& tag, int limit) {
    const Compound axes = tag.compound();
    const glm::i64vec3 value{axes.at("x").integer(), axes.at("y").integer(),
                             axes.at("z").integer()};
    if (glm::clamp<3, std::int64_t>(value, -limit, limit) != value) {
        tag.refuse(fmt::format("it is past the limit of {} blocks", limit));
    }
    return value;
}

std::string litematic_state(const Compound& entry) {
    std::string state = checked_state(entry.at("Name").text());
    if (const std::optional<Tag> tag = entry.find("Properties")) {
        const Compound properties = tag->compound();
        char separator = '[';
        for (const Tag& property : properties.members()) {
            state = checked_state(fmt::format("{}{}{}={}", state, std::exchange(separator, ','),
                                              property.name, property.text()));
        }
        state += separator == ',' ? "]" : "";
    }
    return state;
}

/// Indices are packed from the lowest bit of each 64-bit word, and run on into the next word.
class PackedIndices {
public:
    PackedIndices(std::string_view words, std::uint32_t bits) : words_(words), bits_(bits) {}

    void operator()(std::size_t first, std::span<std::uint16_t> indices) const {
        constexpr std::size_t word_bits = 64;
        std::size_t bit = first * bits_;
        for (std::uint16_t& index : indices) {
            const std::size_t shift = bit % word_bits;
            std::uint64_t value = word(bit / word_bits) >> shift;
            if (shift + bits_ > word_bits) {
                value |= word((bit / word_bits) + 1) << (word_bits - shift);
            }
            index = static_cast<std::uint16_t>(value & ((1U << bits_) - 1));
            bit += bits_;
        }
    }

private:
    [[nodiscard]] std::uint64_t word(std::size_t number) const {
        std::uint64_t stored = 0;
        std::memcpy(&stored, &words_[number * sizeof stored], sizeof stored);
        return be64toh(stored);
    }

    std::string_view words_;
    std::uint32_t bits_;
};

/// A negative size reaches down from the position. Blocks are stored from the low corner even so.
Region litematic_region(const Compound& region, std::size_t& palette_entries) {
    const glm::ivec3 size = read_xyz(region.at("Size"), scene::max_grid_side);
    const glm::ivec3 low =
        read_xyz(region.at("Position"), scene::max_cell_coordinate / 2) + glm::min(size + 1, 0);
    const CellBox box{low, low + glm::abs(size)};
    check_limit(volume(box), max_cells, "blocks");

    std::vector<Tag> palette = region.at("BlockStatePalette").items();
    palette_entries += palette.size();
    check_limit(palette_entries, max_palette_entries, "palette entries");
    const auto bits =
        static_cast<std::uint32_t>(std::bit_width(std::max<std::size_t>(palette.size(), 4) - 1));
    const Tag states = region.at("BlockStates");
    const std::string_view words = states.array(Type::int64_array);
    if (8 * words.size() < volume(box) * bits) {
        states.refuse(fmt::format("it has {} bits where {} blocks need {} each", 8 * words.size(),
                                  volume(box), bits));
    }
    return {.box = box,
            .read = PackedIndices(words, bits),
            .state_of = [palette = std::move(palette)](std::uint16_t index) {
                if (index >= palette.size()) {
                    refuse_index(index);
                }
                return litematic_state(palette[index].compound());
            }};
}

std::vector<Region> litematic_regions(const Compound& named_regions) {
    check_limit(named_regions.members().size(), max_regions, "regions");
    std::vector<Region> regions;
    std::size_t palette_entries = 0;
    for (const Tag& region : named_regions.members()) {
        regions.push_back(naming("the region " + in_quotes(region.name), [&] {
            return litematic_region(region.compound(), palette_entries);
        }));
    }
    return regions;
}

std::vector<Region> read_regions(const Compound& root) {
    if (const std::optional<Tag> regions = root.find("Regions")) {
        return litematic_regions(regions->compound());
    }
    const std::optional<Tag> inner = root.find("Schematic");
    const Compound schematic = inner ? inner->compound() : root;
    if (const auto blocks = schematic.find("Blocks"); blocks && blocks->type == Type::int8_array) {
        return {legacy_region(schematic)};
    }
    if (!schematic.find("Version") || !schematic.find("Width")) {
        throw InputError("its tags are not those of a Sponge, Litematica or MCEdit schematic");
    }
    return {sponge_region(schematic)};
}

} // namespace

std::vector<Region> regions_of(const nbt::Compound& root) {
    std::vector<Region> regions = read_regions(root);
    std::erase_if(regions, [](const Region& region) { return region.box.empty(); });
    CellBox whole;
    std::uint64_t cells = 0;
    std::uint64_t bricks = 0;
    for (const Region& region : regions) {
        whole.include(region.box);
        cells += volume(region.box);
        bricks += volume(scene::cubes_touching(region.box, scene::brick_shift));
    }
    scene::check_span(whole);
    check_limit(cells, max_cells, "blocks");
    check_limit(bricks, max_bricks, "bricks of 8x8x8 blocks");
    return regions;
}

} // namespace luxel::io::minecraft
