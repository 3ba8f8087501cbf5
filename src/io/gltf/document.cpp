#include "io/gltf/document.hpp"

#include "io/byte_reader.hpp"
#include "io/error_context.hpp"
#include "io/gltf/meshopt.hpp"
#include "io/gltf/uri.hpp"
#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/side_files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace luxel::io::gltf {
namespace {

using namespace std::string_view_literals;

/// Empty unless the buffer view is compressed.
JsonValue meshopt_compression_of(const JsonValue& view) {
    const JsonValue extensions = view["extensions"];
    const JsonValue older = extensions["EXT_meshopt_compression"];
    return older ? older : extensions["KHR_meshopt_compression"];
}

/// Past the string that `json` starts with.
std::string_view after_string(std::string_view json) {
    for (std::size_t end = 0; (end = json.find('"', end + 1)) < json.size();) {
        const std::size_t backslashes = end - 1 - json.find_last_not_of('\\', end - 1);
        if (backslashes % 2 == 0) {
            return json.substr(end + 1);
        }
    }
    return {};
}

/// Counts the objects in each top-level array before parsing, which takes 100 bytes for each.
std::string_view with_checked_arrays(std::string_view json) {
    constexpr std::size_t max_objects = max_instances;
    std::string_view key;
    std::size_t objects = 0;
    std::int64_t depth = 0;
    for (std::string_view rest = json.size() > 3 * max_objects ? json : ""; !rest.empty();) {
        const char mark = rest.front();
        const std::string_view next = mark == '"' ? after_string(rest) : rest.substr(1);
        if (mark == '"' && depth == 1) {
            key = rest.substr(1, rest.size() - next.size() - 2);
            objects = 0;
        } else if (mark == '{' && depth == 2 && ++objects > max_objects) {
            throw InputError(fmt::format("{}: has more than the limit of {} objects",
                                         in_quotes(short_name(key)), max_objects));
        }
        depth += (mark == '{' || mark == '[' ? 1 : 0) - (mark == '}' || mark == ']' ? 1 : 0);
        rest = next;
    }
    return json;
}

/// Any number of views may unpack the same bytes.
void check_decompressed_size(const JsonValue& views) {
    std::uint64_t total = 0;
    for (const JsonValue& view : views.items()) {
        if (const JsonValue compression = meshopt_compression_of(view)) {
            const std::uint64_t stride =
                std::min(compression["byteStride"].whole(), max_meshopt_stride);
            add_within(total, compression["count"].whole() * stride, max_model_bytes,
                       "decompressed bytes", view);
        }
    }
}

} // namespace

Document::Document(const std::filesystem::path& file, LoadOptions options)
    : file_(file), options_(std::move(options)), bytes_(read_text(file, max_model_bytes)),
      chunks_(split(bytes_)), root_(JsonValue::parse(with_checked_arrays(chunks_.json))),
      buffers_(root_["buffers"].size()), decompressed_views_(root_["bufferViews"].size()) {
    check_decompressed_size(root_["bufferViews"]);
}

Document::Chunks Document::split(std::string_view bytes) {
    constexpr std::string_view magic = "glTF";
    if (!bytes.starts_with(magic)) {
        return {.json = bytes};
    }
    ByteReader header(bytes.substr(magic.size()));
    if (const auto version = header.read<std::uint32_t>(); version != 2) {
        throw InputError(fmt::format("the GLB version is {}; only 2 is read", version));
    }
    constexpr std::size_t header_size = 12;
    ByteReader rest(ByteReader(bytes).take(header.read<std::uint32_t>()));
    rest.take(header_size);

    const auto take_chunk = [&rest] {
        const auto size = rest.read<std::uint32_t>();
        const std::string_view type = rest.take(4);
        return std::pair(type, rest.take(size));
    };
    const auto [first_type, json] = take_chunk();
    if (first_type != "JSON") {
        throw InputError("the GLB file does not start with a JSON chunk");
    }
    if (rest.remaining() > 0) {
        if (const auto [type, binary] = take_chunk(); type == "BIN\0"sv) {
            return {json, binary};
        }
    }
    return {.json = json};
}

JsonValue Document::follow(const JsonValue& reference, std::string_view array) const {
    const JsonValue items = root_[array];
    return items.item(index_in(items, reference));
}

std::string_view Document::buffer_bytes(const JsonValue& reference) const {
    const JsonValue uri = follow(reference, "buffers")["uri"];
    const std::size_t index = reference.whole();
    if (!uri && index == 0 && chunks_.binary) {
        return *chunks_.binary;
    }
    return buffers_[index].get([&] { return uri_bytes(uri, max_model_bytes); });
}

std::string_view Document::range_bytes(const JsonValue& range) const {
    return slice(buffer_bytes(range["buffer"]), range["byteOffset"].whole(0),
                 range["byteLength"].whole(), range);
}

std::string_view Document::view_bytes(const JsonValue& reference) const {
    const JsonValue view = follow(reference, "bufferViews");
    const JsonValue compression = meshopt_compression_of(view);
    if (!compression) {
        return range_bytes(view);
    }
    return decompressed_views_[reference.whole()].get(
        [&] { return decompress_meshopt(compression, range_bytes(compression)); });
}

std::string_view Document::uri_bytes(const JsonValue& uri, std::uint64_t most_bytes) const {
    const std::string_view text = uri.text();
    const auto kept_under = [&](const std::string& key) -> Lazy<std::string>& {
        const std::scoped_lock lock(uris_mutex_);
        return uris_[key];
    };
    return naming(uri.path(), [&] {
        if (is_data_uri(text)) {
            return kept_under(uri.path()).get([&] { return decode_data_uri(text); });
        }
        const std::filesystem::path file = find_side_file(file_, path_in_uri(text), options_);
        return naming(in_quotes(text), [&] {
            return kept_under(file).get([&] { return read_file(file, most_bytes); });
        });
    });
}

std::size_t index_in(const JsonValue& array, const JsonValue& reference) {
    const std::uint64_t index = reference.whole();
    if (!array.item(index)) {
        reference.fail(fmt::format("there is no {}[{}]", array.path(), index));
    }
    return index;
}

std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size,
                       const JsonValue& item) {
    if (offset > bytes.size() || size > bytes.size() - offset) {
        item.fail(fmt::format("needs {} bytes at offset {}, but its data has only {}", size, offset,
                              bytes.size()));
    }
    return bytes.substr(offset, size);
}

} // namespace luxel::io::gltf
