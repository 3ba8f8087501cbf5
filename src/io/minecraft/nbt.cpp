#include "io/minecraft/nbt.hpp"

#include "io/byte_reader.hpp"
#include "io/error_context.hpp"
#include "io/input_file.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <new>

namespace luxel::io::nbt {
namespace {

constexpr std::string_view gzip_signature = "\x1F\x8B";
constexpr std::size_t deflates_best_ratio = 1032;

/// Of a number, or of an array's element; 0 for the other types.
constexpr std::size_t width_of(Type type) {
    constexpr std::array<std::size_t, 13> widths{0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8};
    return widths[static_cast<std::size_t>(type)];
}

constexpr bool is_number(Type type) {
    return type >= Type::int8 && type <= Type::float64;
}

class Scanner : private ByteReader {
public:
    explicit Scanner(std::string_view bytes) : ByteReader(bytes) {}

    std::string_view text() { return take(big_endian(take(2))); }

    Type type() {
        const std::uint64_t number = big_endian(take(1));
        if (number > static_cast<std::uint64_t>(Type::int64_array)) {
            throw InputError(fmt::format("damaged: there is no type of tag {}", number));
        }
        return static_cast<Type>(number);
    }

    std::vector<Tag> members() {
        std::vector<Tag> tags;
        for (Type kind = type(); kind != Type::end; kind = type()) {
            add(kind, text(), tags);
        }
        return tags;
    }

    std::vector<Tag> items(std::string_view name) {
        std::vector<Tag> tags;
        const Type kind = type();
        for (std::size_t left = count(); left > 0; --left) {
            add(kind, name, tags);
        }
        return tags;
    }

private:
    std::size_t count() { return big_endian(take(4)); }

    void add(Type kind, std::string_view name, std::vector<Tag>& tags) {
        if (tags.size() == max_children) {
            throw InputError(
                fmt::format("a list or compound has more than the limit of {} tags", max_children));
        }
        const char* start = place();
        skip(kind, 1);
        tags.push_back({kind, name, {start, place()}});
    }

    // NOLINTNEXTLINE(misc-no-recursion): `max_depth` bounds it.
    void skip(Type kind, int depth) {
        if (depth > max_depth) {
            throw InputError(fmt::format("its tags nest deeper than the limit of {}", max_depth));
        }
        if (++tag_count_ > max_tags) {
            throw InputError(fmt::format("it has more than the limit of {} tags", max_tags));
        }
        if (kind == Type::compound) {
            for (Type member = type(); member != Type::end; member = type()) {
                text();
                skip(member, depth + 1);
            }
        } else if (kind == Type::list) {
            const Type item = type();
            const std::size_t length = count();
            take(is_number(item) ? length * width_of(item) : 0);
            for (std::size_t index = 0; index < length && !is_number(item); ++index) {
                skip(item, depth + 1);
            }
        } else if (kind == Type::text) {
            text();
        } else if (kind == Type::end) {
            throw InputError("damaged: a list that is not empty has no type");
        } else {
            take(width_of(kind) * (is_number(kind) ? 1 : count()));
        }
    }

    std::size_t tag_count_ = 0;
};

void expect(const Tag& tag, bool holds, std::string_view what) {
    if (!holds) {
        tag.refuse(fmt::format("expected {}", what));
    }
}

} // namespace

void Tag::refuse(std::string_view cause) const {
    throw InputError(fmt::format("the tag {}: {}", in_quotes(name), cause));
}

std::int64_t Tag::integer() const {
    expect(*this, type >= Type::int8 && type <= Type::int64, "a whole number");
    const std::size_t spare_bits = 64 - (8 * payload.size());
    return static_cast<std::int64_t>(big_endian(payload) << spare_bits) >> spare_bits;
}

std::string_view Tag::text() const {
    expect(*this, type == Type::text, "a string");
    return payload.substr(2);
}

std::string_view Tag::array(Type wanted) const {
    expect(*this, type == wanted, fmt::format("an array of {}-bit numbers", 8 * width_of(wanted)));
    return payload.substr(4);
}

std::vector<Tag> Tag::items() const {
    expect(*this, type == Type::list, "a list");
    return Scanner(payload).items(name);
}

Compound Tag::compound() const {
    expect(*this, type == Type::compound, "a compound");
    return Compound(Scanner(payload).members());
}

std::optional<Tag> Compound::find(std::string_view name) const {
    const auto found = std::ranges::find(members_, name, &Tag::name);
    return found == members_.end() ? std::nullopt : std::optional(*found);
}

Tag Compound::at(std::string_view name) const {
    const std::optional<Tag> tag = find(name);
    if (!tag) {
        throw InputError(fmt::format("the tag {} is missing", in_quotes(name)));
    }
    return *tag;
}

Document::Document(const std::filesystem::path& file)
    : stored_(read_file(file, max_file_bytes)), bytes_(stored_) {
    if (bytes_.starts_with(gzip_signature)) {
        inflate();
    }
}

/// The size that gzip stores is not trusted. Pages of the room that stay unwritten cost nothing.
void Document::inflate() {
    const std::size_t room = std::min(max_inflated_bytes, deflates_best_ratio * stored_.size());
    inflated_ = std::make_unique_for_overwrite<char[]>(room); // NOLINT(*-avoid-c-arrays)
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
        decompressor(libdeflate_alloc_decompressor(), &libdeflate_free_decompressor);
    if (!decompressor) {
        throw std::bad_alloc();
    }
    std::size_t size = 0;
    for (std::string_view rest = stored_; rest.starts_with(gzip_signature);) {
        std::size_t read = 0;
        std::size_t written = 0;
        const libdeflate_result result =
            libdeflate_gzip_decompress_ex(decompressor.get(), rest.data(), rest.size(),
                                          inflated_.get() + size, room - size, &read, &written);
        if (result == LIBDEFLATE_INSUFFICIENT_SPACE && room == max_inflated_bytes) {
            throw InputError(
                fmt::format("it inflates to more than the limit of {} bytes", max_inflated_bytes));
        }
        if (result != LIBDEFLATE_SUCCESS) {
            throw InputError("its compressed data is damaged or truncated");
        }
        rest.remove_prefix(read);
        size += written;
    }
    bytes_ = {inflated_.get(), size};
    std::string().swap(stored_);
}

Compound Document::root() const {
    if (!bytes_.starts_with(static_cast<char>(Type::compound))) {
        throw InputError("not a Minecraft schematic: it does not begin with an NBT compound");
    }
    Scanner scanner(bytes_.substr(1));
    scanner.text();
    return Compound(scanner.members());
}

} // namespace luxel::io::nbt
