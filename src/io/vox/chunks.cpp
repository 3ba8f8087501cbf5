#include "io/vox/chunks.hpp"

#include "io/byte_reader.hpp"
#include "io/error_context.hpp"
#include "luxel/error.hpp"

#include <fmt/format.h>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cctype>

namespace luxel::io::vox {
namespace {

static_assert(sizeof(Voxel) == 4);

constexpr std::size_t header_size = 20;

class Reader : public ByteReader {
public:
    using ByteReader::ByteReader;

    std::int32_t integer() { return read<std::int32_t>(); }
    std::size_t size() { return read<std::uint32_t>(); }

    /// A number of items, each of at least four bytes, that the remaining bytes can hold.
    std::size_t count() {
        const std::int32_t items = integer();
        if (items < 0 || static_cast<std::size_t>(items) > remaining() / 4) {
            throw InputError(fmt::format("claims {} items in {} bytes", items, remaining()));
        }
        return static_cast<std::size_t>(items);
    }

    Dict dict() {
        Dict result;
        for (std::size_t left = count(); left > 0; --left) {
            const std::string_view key = take(size());
            result.set(key, take(size()));
        }
        return result;
    }
};

Model read_model(Reader& content, const glm::ivec3& size) {
    const std::size_t count = content.count();
    if (count * sizeof(Voxel) != content.remaining()) {
        throw InputError(fmt::format("claims {} voxels in {} bytes", count, content.remaining()));
    }
    Model model{.size = size, .voxels = std::vector<Voxel>(count)};
    content.take(content.remaining())
        .copy(reinterpret_cast<char*>(model.voxels.data()), count * sizeof(Voxel));
    const auto outside = std::ranges::find_if(model.voxels, [size](const Voxel& voxel) {
        return voxel.position.x >= size.x || voxel.position.y >= size.y ||
               voxel.position.z >= size.z;
    });
    if (outside != model.voxels.end()) {
        const glm::ivec3 cell = outside->position;
        throw InputError(fmt::format("voxel {},{},{} lies outside its {}x{}x{} model", cell.x,
                                     cell.y, cell.z, size.x, size.y, size.z));
    }
    std::erase_if(model.voxels, [](const Voxel& voxel) { return voxel.color == 0; });
    return model;
}

Node read_node(std::string_view kind, Reader& content) {
    Node node;
    node.id = content.integer();
    node.hidden = content.dict().flag("_hidden");
    if (kind == "nTRN") {
        node.children.push_back(content.integer());
        content.integer(); // Reserved.
        node.layer = content.integer();
    }
    for (std::size_t left = content.count(); left > 0; --left) {
        if (kind == "nTRN") {
            node.transform_keys.push_back(content.dict());
        } else if (kind == "nGRP") {
            node.children.push_back(content.integer());
        } else {
            node.model_keys.push_back({.model = content.integer(), .attributes = content.dict()});
        }
    }
    return node;
}

Dict read_legacy_material(Reader& content) {
    struct Property {
        std::string_view key;
        /// MATT stores every property from 0 to 1.
        float range = 1.0F;
    };
    constexpr std::array types{"_diffuse", "_metal", "_glass", "_emit"};
    constexpr std::array<Property, 7> properties{
        {{"_plastic"}, {"_rough"}, {"_spec"}, {"_ior"}, {"_att"}, {"_flux", 4.0F}, {"_glow"}}};

    const auto type = content.read<std::uint32_t>();
    if (type >= types.size()) {
        throw InputError(fmt::format("has the unknown material type {}", type));
    }
    Dict material;
    material.set("_type", types[type]);
    material.set("_weight", fmt::to_string(content.read<float>()));
    auto present = content.read<std::uint32_t>();
    for (const Property& property : properties) {
        if ((present & 1U) != 0) {
            material.set(property.key, fmt::to_string(content.read<float>() * property.range));
        }
        present >>= 1U;
    }
    return material;
}

/// Collects MAIN's children, which may come in any order except that XYZI follows its SIZE.
class ChunkParser {
public:
    explicit ChunkParser(std::int32_t version) { file_.version = version; }

    void parse(std::string_view id, Reader content) {
        if (id == "SIZE" || id == "XYZI") {
            parse_model_part(id, content);
        } else if (id == "PACK") {
            packed_models_ = content.size();
        } else if (id == "RGBA") {
            file_.palette = content.read<Palette>();
        } else if (id == "nTRN" || id == "nGRP" || id == "nSHP") {
            file_.nodes.push_back(read_node(id, content));
        } else if (id == "LAYR") {
            const std::int32_t layer = content.integer();
            if (content.dict().flag("_hidden")) {
                file_.hidden_layers.insert(layer);
            }
        } else if (id == "MATL" || id == "MATT") {
            const std::int32_t index = content.integer();
            file_.materials[index] = id == "MATL" ? content.dict() : read_legacy_material(content);
        } else if (id == "rCAM") {
            const std::int32_t slot = content.integer();
            file_.cameras[slot] = content.dict();
        } else if (id == "rOBJ" || id == "rLIT" || id == "rDIS") {
            file_.render_settings.push_back(content.dict());
        } else if (id == "META") {
            file_.meta = content.dict();
        }
    }

    File finish() {
        if (awaits_voxels_) {
            throw InputError("the last SIZE chunk has no XYZI chunk");
        }
        if (packed_models_ && *packed_models_ != file_.models.size()) {
            throw InputError(fmt::format("the PACK chunk claims {} models, but there are {}",
                                         *packed_models_, file_.models.size()));
        }
        file_.models_are_frames = packed_models_.has_value();
        return std::move(file_);
    }

private:
    void parse_model_part(std::string_view id, Reader& content) {
        if (awaits_voxels_ != (id == "XYZI")) {
            throw InputError("SIZE and XYZI chunks must alternate");
        }
        if (awaits_voxels_) {
            file_.models.push_back(read_model(content, model_size_));
        } else {
            model_size_ = content.read<glm::ivec3>();
            if (glm::any(glm::lessThan(model_size_, glm::ivec3(0)))) {
                throw InputError("gives a negative size");
            }
        }
        awaits_voxels_ = !awaits_voxels_;
    }

    File file_;
    glm::ivec3 model_size_{0};
    bool awaits_voxels_ = false;
    std::optional<std::size_t> packed_models_;
};

std::string printable(std::string_view id) {
    std::string result(id);
    std::ranges::replace_if(result, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return result;
}

File parse_chunks(std::int32_t version, Reader chunks, std::size_t file_size) {
    ChunkParser parser(version);
    while (chunks.remaining() > 0) {
        const std::size_t offset = file_size - chunks.remaining();
        std::string_view id = "last";
        try {
            id = chunks.take(4);
            const std::size_t content_size = chunks.size();
            const std::size_t children_size = chunks.size();
            parser.parse(id, Reader(chunks.take(content_size)));
            chunks.take(children_size);
        } catch (const InputError& error) {
            throw InputError(
                fmt::format("{} chunk at byte {}: {}", printable(id), offset, error.what()));
        }
    }
    return parser.finish();
}

/// Tells the rest of a world, which a MAIN chunk that is too short leaves out, from mere padding.
bool starts_with_chunk(Reader bytes) {
    constexpr std::size_t chunk_header_size = 12;
    if (bytes.remaining() < chunk_header_size) {
        return false;
    }
    const std::string_view id = bytes.take(4);
    const std::size_t content_size = bytes.size();
    return std::ranges::all_of(id, [](unsigned char c) { return std::isalpha(c) != 0; }) &&
           content_size <= bytes.remaining();
}

} // namespace

File parse_file(std::string_view bytes) {
    if (!bytes.starts_with("VOX ")) {
        throw InputError("not a MagicaVoxel .vox file");
    }
    if (bytes.size() < header_size) {
        throw InputError("truncated within its header");
    }
    Reader header(bytes.substr(4));
    const std::int32_t version = header.integer();
    if (version != 150 && version != 200) {
        throw InputError(fmt::format("has .vox version {}; only 150 and 200 are read", version));
    }
    if (header.take(4) != "MAIN") {
        throw InputError("does not begin with a MAIN chunk");
    }
    const std::size_t content_size = header.size();
    const std::size_t claimed_size = header_size + content_size + header.size();
    if (claimed_size > bytes.size() || starts_with_chunk(Reader(bytes.substr(claimed_size)))) {
        throw InputError(fmt::format("{}: its MAIN chunk claims {} bytes, but the file has {}",
                                     claimed_size > bytes.size() ? "truncated" : "damaged",
                                     claimed_size, bytes.size()));
    }
    const std::string_view main = bytes.substr(0, claimed_size);
    File file = parse_chunks(version, Reader(main.substr(header_size + content_size)), main.size());
    if (claimed_size < bytes.size()) {
        warn(fmt::format("{} bytes after the MAIN chunk are ignored", bytes.size() - claimed_size));
    }
    return file;
}

} // namespace luxel::io::vox
