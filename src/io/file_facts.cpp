#include "luxel/file_facts.hpp"

#include "io/error_context.hpp"
#include "io/gltf/accessor.hpp"
#include "io/gltf/document.hpp"
#include "io/gltf/uri.hpp"
#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/obj/library.hpp"
#include "io/side_files.hpp"
#include "io/vox/chunks.hpp"
#include "luxel/file_kind.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace luxel {
namespace {

namespace fs = std::filesystem;

const LoadOptions anywhere{.allow_outside_files = true};

std::optional<fs::path> existing_side_file(const fs::path& file, std::string_view name) {
    try {
        return io::find_side_file(file, name, anywhere);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::vector<std::string> names_in(const fs::path& file) {
    if (io::lowercase_extension(file) == ".mtl") {
        return io::obj::image_names_in(file);
    }
    std::vector<std::string> names;
    if (kind_of(file) == FileKind::gltf) {
        const io::gltf::Document document(file, anywhere);
        for (const std::string_view array : {"images", "buffers"}) {
            for (const io::JsonValue& item : document[array].items()) {
                if (const auto uri = item["uri"].text(""); !io::gltf::is_data_uri(uri)) {
                    names.push_back(io::gltf::path_in_uri(uri));
                }
            }
        }
    }
    return names;
}

AnimationRange range_of(const io::gltf::Document& document) {
    AnimationRange range;
    for (const io::JsonValue& animation : document["animations"].items()) {
        for (const io::JsonValue& sampler : animation["samplers"].items()) {
            if (const io::gltf::Accessor times(document, sampler["input"]); times.size() > 0) {
                range.seconds =
                    std::max<double>(range.seconds, times.finite_vector(times.size() - 1).x);
            }
        }
    }
    return range;
}

AnimationRange range_of(const io::vox::File& file) {
    double last_key = file.models_are_frames ? static_cast<double>(file.models.size()) - 1.0 : 0.0;
    const auto include = [&](const io::vox::Dict& key) {
        last_key = std::max(last_key, key.number("_f").value_or(0.0));
    };
    for (const io::vox::Node& node : file.nodes) {
        std::ranges::for_each(node.transform_keys, include);
        std::ranges::for_each(node.model_keys, include, &io::vox::Node::ModelKey::attributes);
    }
    // The editor writes a range even into files without keys.
    if (last_key <= 0.0) {
        return {};
    }
    const glm::uvec2 range =
        glm::clamp(file.meta.vector<2>("_anim_range").value_or(glm::dvec2(0.0, last_key)), 0.0,
                   double{std::numeric_limits<std::int32_t>::max()});
    return {.first_keyframe = range.x, .last_keyframe = std::max(range.x, range.y)};
}

} // namespace

std::vector<fs::path> files_named_by(const fs::path& file) {
    std::vector<fs::path> files;
    for (const std::string& name : io::naming(file, [&] { return names_in(file); })) {
        if (const std::optional<fs::path> named = existing_side_file(file, name)) {
            files.push_back(*named);
        }
    }
    return files;
}

AnimationRange animation_range(const fs::path& file) {
    return io::naming(file, [&] {
        if (kind_of(file) == FileKind::gltf) {
            return range_of(io::gltf::Document(file, anywhere));
        }
        return kind_of(file) == FileKind::vox
                   ? range_of(io::vox::parse_file(io::read_file(file, io::max_model_bytes)))
                   : AnimationRange();
    });
}

} // namespace luxel
