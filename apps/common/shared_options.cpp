#include "shared_options.hpp"

#include "names.hpp"
#include "option_values.hpp"

#include <fmt/core.h>

namespace luxel::cli {
namespace {

using Text = std::string_view;

void add_camera_options(OptionList& list, CameraOptions& camera) {
    const Section section(list, "Camera (default: the scene's own, else one that frames it)");
    section.add("--camera", "N|NAME", "One that the files store",
                [&](Text text) { camera.stored = text; });
    section.add("--eye", "x,y,z", "In metres, with Y up",
                [&](Text text) { camera.eye = parse_point(text); });
    section.add("--look-at", "x,y,z", "The point in the middle of the picture",
                [&](Text text) { camera.look_at = parse_point(text); });
    section.add("--up", "x,y,z", "Towards the top of the picture. Default: 0,1,0",
                [&](Text text) { camera.up = parse_direction(text); });
    section.choice("--projection", view_kind_names, "isometric is orthographic from 1,1,1",
                   camera.kind);
    section.add("--view-height", "METRES", "Makes the camera orthographic, and this tall",
                [&](Text text) { camera.view_height = parse_between(text, 0.0); });
    section.add("--fov", "DEGREES", "Vertical field of view",
                [&](Text text) { camera.fov_degrees = parse_between(text, 0.0, 180.0); });
    section.add("--aperture", "METRES", "The lens's radius. At 0 everything is sharp",
                [&](Text text) { camera.aperture_radius = parse_amount(text); });
    section.add("--focus", "METRES", "The distance that is sharp. Default: that of --look-at",
                [&](Text text) { camera.focus_distance = parse_between(text, 0.0); });
}

void add_environment_options(OptionList& list, EnvironmentOptions& environment) {
    const Section section(list, "Light (default: the scene's own, else daylight)");
    section.add("--sky", "analytic|none|R,G,B|FILE",
                "R,G,B is a uniform radiance in cd/m²; FILE is .hdr, .exr or .pfm",
                [&](Text text) { environment.sky = parse_sky(text); });
    section.add("--sky-rotation", "DEGREES", "Turns a sky image counter-clockwise, seen from above",
                [&](Text text) { environment.sky_rotation_degrees = parse_number(text); });
    section.add("--sky-intensity", "FACTOR", "Scales the sky's light", [&](Text text) {
        environment.sky_intensity = static_cast<float>(parse_amount(text));
    });
    section.add("--sun", "x,y,z|none", "The direction towards the sun", [&](Text text) {
        environment.no_sun = text == "none";
        if (!environment.no_sun) {
            environment.sun_direction = parse_direction(text);
        }
    });
    section.add("--sun-irradiance", "LUX", "Makes the sun white and this bright", [&](Text text) {
        environment.sun_irradiance = static_cast<float>(parse_amount(text));
    });
    section.add("--sun-radius", "DEGREES", "0 gives hard shadows",
                [&](Text text) { environment.sun_radius_degrees = parse_amount(text, 90.0); });
    section.choice("--ground", switch_names, "An endless plane under the scene",
                   environment.ground);
}

void add_sampling_options(OptionList& list, RenderChoices& choices) {
    const Section section(list, "Sampling");
    section.add("--size", "WxH", "In pixels. The default suits the device",
                [&](Text text) { choices.size = parse_size(text); });
    section.add("--spp", "N", "Samples in each pixel. The default suits the device",
                [&](Text text) { choices.samples = parse_count(text, 1); });
    section.add("--bounces", "N",
                fmt::format("Scatterings: 1 is direct light. Default: {}, and {} in realtime",
                            RenderSettings().bounces, with_profile({}, Mode::realtime).bounces),
                [&](Text text) { choices.bounces = parse_count(text, 0, max_bounces); });
    section.add(
        "--smooth-bounces", "N",
        fmt::format("Scatterings by mirrors and smooth glass that do not count. Default: 0, "
                    "and {} in realtime without --bounces",
                    with_profile({}, Mode::realtime).smooth_bounces),
        [&](Text text) { choices.smooth_bounces = parse_count(text, 0, max_bounces); });
    section.add("--seed", "N", "Picks the noise",
                [&](Text text) { choices.seed = parse_count(text); });
    section.choice("--sampler", sampler_names, "Default: sobol", choices.sampler);
    section.choice("--roulette", switch_names, "Default: on", choices.roulette);
    section.choice("--materials", material_mode_names,
                   "diffuse drops emission; white drops colour too", choices.materials);
    section.choice("--glass-shadows", glass_shadow_names,
                   "straight is quiet, but has no caustics. It is realtime's default",
                   choices.glass_shadows);
    section.choice("--texture-filter", texture_filter_names,
                   "ray-cone uses mip levels, for few samples. It is realtime's default",
                   choices.texture_filter);
    section.add(
        "--firefly-clamp", "CD/M2", "Limits each piece of indirect light. Default: none",
        [&](Text text) { choices.firefly_clamp = static_cast<float>(parse_between(text, 0.0)); });
    section.choice("--background", background_names, "The last two give PNG and EXR an alpha",
                   choices.background);
    section.add("--noise", "ERROR|off",
                "Stops each tile at this relative error, such as 0.02. --spp is then the limit",
                [&](Text text) {
                    choices.noise = text == "off"
                                        ? no_noise_target
                                        : static_cast<float>(parse_between(text, least_noise, 1.0));
                });
    section.choice("--denoise", denoiser_names,
                   "Default: none, and native in realtime. oidn is for the reference",
                   choices.denoiser);
}

void add_realtime_options(OptionList& list, RenderChoices& choices) {
    const Section section(list, "Realtime");
    section.choice("--mode", mode_names, "Default: reference; bench measures both", choices.mode);
    section.add("--frames", "N", "The last is written. Default: the whole timeline, or 64",
                [&](Text text) { choices.frames = parse_count(text, 1); });
    section.choice("--primary", primary_names, "How the G-buffer is filled. Default: auto",
                   choices.primary);
    section.choice("--anti-aliasing", switch_names, "Default: on", choices.anti_aliasing);
    section.choice("--reuse", reuse_names, "Which light ReSTIR resamples. Default: auto",
                   choices.reuse);
}

} // namespace

void add_scene_files(OptionList& list, SceneOptions& scene) {
    Section(list, "Scene")
        .files("files",
               ".vox, .gltf, .glb, .obj, Minecraft or scene .json files, read as one scene. "
               "Default: the built-in street",
               scene.files);
}

void add_load_options(OptionList& list, SceneOptions& scene) {
    const Section section(list, "Scene");
    section.add("--voxel-size", "METRES", fmt::format("Default: {}", default_voxel_size),
                [&](Text text) { scene.load.voxel_size = parse_between(text, 0.0); });
    section.add("--frame", "N", "The keyframe at which .vox files are posed",
                [&](Text text) { scene.load.frame = parse_count(text); });
    section.add("--time", "SECONDS", "The time at which glTF files are posed. Default: at rest",
                [&](Text text) { scene.load.time = parse_amount(text); });
    section.add("--scene", "N|NAME", "One of a glTF file's scenes",
                [&](Text text) { scene.load.gltf_scene = text; });
    section.add("--blocks", "FILE",
                "A JSON table of Minecraft blocks' materials, over the built-in one",
                [&](Text text) { scene.load.block_table = text; });
    section.flag("--allow-outside-files",
                 "Lets glTF, OBJ and MTL files name files outside their folder",
                 scene.load.allow_outside_files);
}

void add_still_options(OptionList& list, RenderOptions& options) {
    add_load_options(list, options.scene);
    add_camera_options(list, options.camera);
    add_environment_options(list, options.environment);
    add_sampling_options(list, options.choices);
}

void add_picture_options(OptionList& list, RenderOptions& options) {
    add_scene_files(list, options.scene);
    add_still_options(list, options);
    add_realtime_options(list, options.choices);
}

void add_display_options(OptionList& list, RenderChoices& choices) {
    const Section section(list, "Output");
    section.add("--exposure", "EV", "Scales a PNG's light by 2^EV. Default: automatic",
                [&](Text text) { choices.exposure = parse_exposure(text); });
    section.choice("--tone-map", tone_map_names, "Default: aces", choices.tone_map);
}

void add_device_choice(OptionList& list, DeviceOptions& device) {
    Section(list, "Device")
        .add("--device", "N|UUID|cpu", "Default: the best that CUDA_VISIBLE_DEVICES allows",
             [&](Text text) { device.selector = text; });
}

void add_device_options(OptionList& list, RenderOptions& options) {
    add_device_choice(list, options.device);
    const Section section(list, "Device");
    section.add("--budget", "SIZE|laptop", "The most device memory to use, such as 512MB",
                [&](Text text) { options.device.budget = parse_budget(text); });
    section.flag("--validate", "Runs under the Vulkan validation layer", options.device.validate);
    section.choice("--merge", merge_names, "Of faces into quads. Default: greedy",
                   options.tracer.merge);
    section.choice("--region", region_names,
                   "What shares an acceleration structure. Default: chunk", options.tracer.region);
}

void add_tracer_options(OptionList& list, RenderOptions& options) {
    const Section section(list, "Device");
    options.device.is_compute_only = true;
    section.add("--tracer", list_names(tracer_names), "Default: auto", [&](Text text) {
        options.tracer.tracer = parse_name(text, tracer_names);
        options.device.is_compute_only = !traces_quads(options.tracer.tracer);
    });
    section.add("--shader-folder", "FOLDER", "Its .spv files replace the embedded shaders",
                [&](Text text) { options.device.shader_folder = parse_folder(text); });
}

} // namespace luxel::cli
