#include "idle_options.hpp"

#include "console.hpp"
#include "luxel/file_kind.hpp"
#include "luxel/image_file.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace luxel::cli {

void warn_of_idle(bool is_given, std::string_view option, std::string_view where) {
    if (is_given) {
        print_message(fmt::format("warning: {} has no effect {}", option, where));
    }
}

void check_load_options(const SceneOptions& options, std::span<const std::filesystem::path> files) {
    const auto lacks = [&](FileKind kind) { return std::ranges::count(files, kind, kind_of) == 0; };
    const LoadOptions& load = options.load;
    warn_of_idle(load.frame && lacks(FileKind::vox), "--frame",
                 "without a .vox file; --frames plays a timeline");
    warn_of_idle(load.time && lacks(FileKind::gltf), "--time",
                 "without a glTF file; --time-limit ends a render");
    warn_of_idle(!load.gltf_scene.empty() && lacks(FileKind::gltf), "--scene",
                 "without a glTF file; a scene's files need no option before them");
    warn_of_idle(!load.block_table.empty() && lacks(FileKind::minecraft), "--blocks",
                 "without a Minecraft build");
    warn_of_idle(load.voxel_size && !files.empty() && lacks(FileKind::vox) &&
                     lacks(FileKind::minecraft) && lacks(FileKind::scene_file),
                 "--voxel-size", "on meshes; a scene file can scale them");
}

void check_display_options(const RenderChoices& choices, const std::filesystem::path& picture) {
    if (image_format(picture) != ImageFormat::png) {
        constexpr std::string_view where = "on .exr and .pfm files, which hold unscaled light";
        warn_of_idle(choices.tone_map.has_value(), "--tone-map", where);
        warn_of_idle(choices.exposure.has_value(), "--exposure", where);
    }
}

void warn_of_realtime_options(const RenderChoices& choices) {
    constexpr std::string_view where = "without --mode realtime";
    warn_of_idle(choices.primary.has_value(), "--primary", where);
    warn_of_idle(choices.anti_aliasing.has_value(), "--anti-aliasing", where);
    warn_of_idle(choices.reuse.has_value(), "--reuse", where);
}

void check_picture_options(const RenderOptions& options, const RenderSettings& settings) {
    warn_of_idle(options.camera.focus_distance && settings.camera.aperture_radius == 0.0, "--focus",
                 "without --aperture");
    if (!traces_quads(options.tracer.tracer) && settings.mode == Mode::reference) {
        constexpr std::string_view where = "without --tracer ray-query or rt-pipeline";
        warn_of_idle(options.tracer.merge != TracerSettings().merge, "--merge", where);
        warn_of_idle(options.tracer.region != TracerSettings().region, "--region", where);
    }
}

} // namespace luxel::cli
