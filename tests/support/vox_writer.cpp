#include "support/vox_writer.hpp"

#include "io/load.hpp"
#include "support/files.hpp"

#include <fmt/core.h>

#include <array>

namespace luxel::testing {
namespace {

std::string size_of(const auto& items) {
    return vox_integers({static_cast<std::int32_t>(items.size())});
}

std::string four_bytes(const glm::ivec4& values) {
    return {static_cast<char>(values.x), static_cast<char>(values.y), static_cast<char>(values.z),
            static_cast<char>(values.w)};
}

std::string chunk_bytes(std::string_view id, std::string_view content, std::string_view children) {
    return fmt::format("{}{}{}{}{}", id, size_of(content), size_of(children), content, children);
}

} // namespace

std::string vox_integers(const std::vector<std::int32_t>& values) {
    std::string bytes;
    for (const std::int32_t value : values) {
        bytes += four_bytes({value, value >> 8, value >> 16, value >> 24});
    }
    return bytes;
}

std::string vox_dict(const VoxDict& dict) {
    std::string bytes = size_of(dict);
    for (const auto& [key, value] : dict) {
        bytes += fmt::format("{}{}{}{}", size_of(key), key, size_of(value), value);
    }
    return bytes;
}

VoxWriter& VoxWriter::chunk(std::string_view id, std::string_view content,
                            std::string_view children) {
    chunks_ += chunk_bytes(id, content, children);
    return *this;
}

VoxWriter& VoxWriter::model(const glm::ivec3& size, const std::vector<glm::ivec4>& voxels) {
    std::string content = size_of(voxels);
    for (const glm::ivec4& voxel : voxels) {
        content += four_bytes(voxel);
    }
    return chunk("SIZE", vox_integers({size.x, size.y, size.z})).chunk("XYZI", content);
}

VoxWriter& VoxWriter::solid_model(const glm::ivec3& size, int color) {
    std::vector<glm::ivec4> voxels;
    for (int index = 0; index < size.x * size.y * size.z; ++index) {
        voxels.emplace_back(index % size.x, index / size.x % size.y, index / size.x / size.y,
                            color);
    }
    return model(size, voxels);
}

VoxWriter& VoxWriter::palette(const std::vector<glm::ivec3>& colors) {
    std::string content;
    for (const glm::ivec3& color : colors) {
        content += four_bytes({color, 255});
    }
    content.resize(1024);
    return chunk("RGBA", content);
}

VoxWriter& VoxWriter::material(std::int32_t color, const VoxDict& properties) {
    return chunk("MATL", vox_integers({color}) + vox_dict(properties));
}

VoxWriter& VoxWriter::transform(std::int32_t id, std::int32_t child,
                                const std::vector<VoxDict>& keys, const VoxDict& attributes,
                                std::int32_t layer) {
    std::string content = vox_integers({id}) + vox_dict(attributes) +
                          vox_integers({child, -1, layer}) + size_of(keys);
    for (const VoxDict& key : keys) {
        content += vox_dict(key);
    }
    return chunk("nTRN", content);
}

VoxWriter& VoxWriter::group(std::int32_t id, const std::vector<std::int32_t>& children,
                            const VoxDict& attributes) {
    return chunk("nGRP", vox_integers({id}) + vox_dict(attributes) + size_of(children) +
                             vox_integers(children));
}

VoxWriter& VoxWriter::shape(std::int32_t id, std::int32_t model) {
    return chunk("nSHP",
                 vox_integers({id}) + vox_dict({}) + vox_integers({1, model}) + vox_dict({}));
}

VoxWriter& VoxWriter::instances(std::int32_t model, const std::vector<glm::ivec3>& translations) {
    constexpr std::int32_t shape_id = 2;
    std::vector<std::int32_t> children;
    for (const glm::ivec3& place : translations) {
        children.push_back(shape_id + 1 + static_cast<std::int32_t>(children.size()));
        transform(children.back(), shape_id,
                  {{{"_t", fmt::format("{} {} {}", place.x, place.y, place.z)}}});
    }
    return transform(0, 1).group(1, children).shape(shape_id, model);
}

VoxWriter& VoxWriter::doubling_groups(std::int32_t id, std::int32_t levels) {
    for (std::int32_t node = id; node < id + levels; ++node) {
        group(node, {node + 1, node + 1});
    }
    return *this;
}

std::string VoxWriter::bytes() const {
    return "VOX " + vox_integers({version_}) + chunk_bytes("MAIN", {}, chunks_);
}

scene::Snapshot load_vox(std::string_view bytes, const LoadOptions& options) {
    const ScratchFolder folder;
    return io::load_scene(std::array{folder.write("world.vox", bytes)}, options);
}

} // namespace luxel::testing
