#include "support/gltf_writer.hpp"

#include "io/load.hpp"
#include "support/files.hpp"

#include <fmt/format.h>
#include <stb_image_write.h>

#include <algorithm>

namespace luxel::testing {
namespace {

std::string joined(std::string members, std::string_view more) {
    return more.empty() ? std::move(members) : fmt::format("{},{}", members, more);
}

std::string word(std::size_t value) {
    return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)});
}

std::string padded(std::string bytes, char filler) {
    bytes.resize((bytes.size() + 3) / 4 * 4, filler);
    return bytes;
}

} // namespace

std::string png_of(const std::vector<glm::ivec4>& texels) {
    const std::vector<glm::u8vec4> row(texels.begin(), texels.end());
    std::string bytes;
    stbi_write_png_to_func(
        [](void* target, void* data, int size) {
            static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
        },
        &bytes, static_cast<int>(row.size()), 1, 4, row.data(), 0);
    return bytes;
}

GltfWriter& GltfWriter::set(const std::string& key, std::string_view value) {
    members_[key] = value;
    return *this;
}

GltfWriter& GltfWriter::add(const std::string& array, std::string_view members) {
    arrays_[array].push_back(fmt::format("{{{}}}", members));
    return *this;
}

GltfWriter& GltfWriter::view(std::string_view bytes, std::string_view members) {
    add("bufferViews", joined(fmt::format("'buffer':0,'byteOffset':{},'byteLength':{}",
                                          buffer_.size(), bytes.size()),
                              members));
    buffer_ += padded(std::string(bytes), '\0');
    return *this;
}

GltfWriter& GltfWriter::accessor(std::string_view type, int component_type, std::size_t components,
                                 std::string_view members) {
    const std::map<std::string_view, std::size_t> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    return add("accessors",
               joined(fmt::format("'bufferView':{},'type':'{}','componentType':{},'count':{}",
                                  arrays_["bufferViews"].size() - 1, type, component_type,
                                  components / widths.at(type)),
                      members));
}

GltfWriter& GltfWriter::floats(std::string_view type, const std::vector<float>& values) {
    return view(bytes_of(values)).accessor(type, 5126, values.size(), {});
}

GltfWriter& GltfWriter::shorts(std::string_view type, const std::vector<std::uint16_t>& values,
                               std::string_view members) {
    return view(bytes_of(values)).accessor(type, 5123, values.size(), members);
}

GltfWriter& GltfWriter::triangle() {
    return floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
}

GltfWriter& GltfWriter::mesh(std::string_view members) {
    return add("meshes", fmt::format("'primitives':[{{{}}}]", members));
}

GltfWriter& GltfWriter::node(std::string_view members) {
    return add("nodes", members);
}

GltfWriter& GltfWriter::texture(std::string_view image_file, std::string_view members) {
    view(image_file);
    add("images", fmt::format("'bufferView':{}", arrays_["bufferViews"].size() - 1));
    return add("textures",
               joined(fmt::format("'source':{}", arrays_["images"].size() - 1), members));
}

std::string GltfWriter::json(std::string_view buffer_members) const {
    std::string text =
        fmt::format("{{'buffers':[{{{}}}]",
                    joined(fmt::format("'byteLength':{}", buffer_.size()), buffer_members));
    for (const auto& [key, value] : members_) {
        text += fmt::format(",\n'{}':{}", key, value);
    }
    for (const auto& [key, items] : arrays_) {
        text += fmt::format(",\n'{}':[{}]", key, fmt::join(items, ","));
    }
    std::ranges::replace(text, '\'', '"');
    return text + "}";
}

std::string GltfWriter::glb() const {
    const std::string text = padded(json({}), ' ');
    const std::string chunks =
        word(text.size()) + "JSON" + text + word(buffer_.size()) + padded("BIN", '\0') + buffer_;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

std::string GltfWriter::gltf(std::string_view uri) const {
    return json(fmt::format("'uri':'{}'", uri));
}

scene::Snapshot load_glb(std::string_view bytes, const LoadOptions& options) {
    const ScratchFolder folder;
    return io::load_scene(std::array{folder.write("model.glb", bytes)}, options);
}

std::vector<glm::vec3> corners_of(const scene::Snapshot& world) {
    std::vector<glm::vec3> corners;
    for (const scene::MeshInstance& instance : world.meshes) {
        for (const scene::Primitive& primitive : instance.mesh->primitives) {
            for (const glm::uvec3& triangle : primitive.triangles) {
                for (const std::uint32_t vertex : {triangle.x, triangle.y, triangle.z}) {
                    corners.emplace_back(instance.world_from_object *
                                         glm::dvec4(primitive.positions[vertex], 1.0));
                }
            }
        }
    }
    return corners;
}

} // namespace luxel::testing
