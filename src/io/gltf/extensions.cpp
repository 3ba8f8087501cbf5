#include "io/gltf/extensions.hpp"

#include "io/error_context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace luxel::io::gltf {
namespace {

constexpr auto supported = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_transform",
    // Metadata, which changes no picture.
    "KHR_xmp",
    "KHR_xmp_json_ld",
});

bool is_supported(std::string_view name) {
    return std::ranges::find(supported, name) != supported.end();
}

} // namespace

void check_requirements(const Document& document) {
    const JsonValue version = document["asset"]["version"];
    if (!version.text().starts_with("2.")) {
        version.fail(fmt::format("is {}; only glTF 2 is read", in_quotes(version.text())));
    }
    const JsonValue least = document["asset"]["minVersion"];
    if (const std::string_view text = least.text("2.0");
        text != "2.0" && !text.starts_with("1.") && !text.starts_with("0.")) {
        least.fail(fmt::format("is {}; only glTF 2.0 is read", in_quotes(least.text())));
    }
    std::set<std::string> lacking;
    for (const bool required : {true, false}) {
        const JsonValue list = document[required ? "extensionsRequired" : "extensionsUsed"];
        for (const JsonValue& entry : list.items()) {
            const std::string_view name = entry.text();
            if (is_supported(name)) {
                continue;
            }
            if (name.find("_materials_") != std::string_view::npos) {
                lacking.insert(in_quotes(name));
            } else if (required) {
                list.fail(in_quotes(name) + " is not supported");
            }
        }
    }
    if (!lacking.empty()) {
        warn(fmt::format("base materials are shown without {}, which {} not supported",
                         fmt::join(lacking, ", "), lacking.size() == 1 ? "is" : "are"));
    }
}

} // namespace luxel::io::gltf
