#include "command_line.hpp"

#include "luxel/error.hpp"
#include "names.hpp"
#include "option_values.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <functional>
#include <utility>

namespace luxel::cli {
namespace {

using Path = std::filesystem::path;
using Text = std::string_view;

/// Adds options under one heading of a command's help.
class Section {
public:
    Section(CLI::App& command, std::string heading)
        : command_(&command), heading_(std::move(heading)) {}

    /// `store` gets the value each time that the option is given, so the last one wins.
    CLI::Option* add(const std::string& name, const std::string& form, const std::string& help,
                     std::function<void(Text)> store) const {
        const auto store_each = [name, store = std::move(store)](const CLI::results_t& values) {
            try {
                for (const std::string& value : values) {
                    if (value.empty()) {
                        throw InputError("the value is empty");
                    }
                    store(value);
                }
            } catch (const InputError& error) {
                throw InputError(fmt::format("{}: {}", name, error.what()));
            }
            return true;
        };
        return command_->add_option(name, store_each, help)
            ->option_text(form)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
            ->group(heading_);
    }

    /// One of `names`.
    template <typename Value, std::size_t Count, typename Target>
    void choice(const std::string& name, const Names<Value, Count>& names, const std::string& help,
                Target& target) const {
        add(name, list_names(names), help,
            [&names, &target](Text text) { target = parse_name(text, names); });
    }

    /// Any of `names`, with commas between.
    template <typename Value, std::size_t Count>
    void choices(const std::string& name, const Names<Value, Count>& names, const std::string& help,
                 std::set<Value>& target) const {
        add(name, "NAME,...", fmt::format("{}: {}", help, list_names(names)),
            [&names, &target](Text text) {
                for (const Text part : split(text, ',')) {
                    target.insert(parse_name(part, names));
                }
            });
    }

    void flag(const std::string& name, const std::string& help, bool& target) const {
        command_->add_flag(name, target, help)->group(heading_);
    }

private:
    CLI::App* command_;
    std::string heading_;
};

Path parse_folder(Text text) {
    if (std::error_code ignored; !std::filesystem::is_directory(text, ignored)) {
        throw InputError(fmt::format("'{}' is not a folder", text));
    }
    return text;
}

void add_scene_options(CLI::App& command, SceneOptions& scene) {
    command
        .add_option_function<std::vector<std::string>>(
            "files", [&](const auto& files) { scene.files.assign(files.begin(), files.end()); },
            ".vox, .gltf, .glb, .obj or scene .json files, read as one scene. Default: the "
            "built-in street")
        ->type_name("FILE");
    const Section section(command, "Scene");
    section.add("--voxel-size", "METRES", fmt::format("Default: {}", default_voxel_size),
                [&](Text text) { scene.load.voxel_size = parse_between(text, 0.0); });
    section.add("--frame", "N", "The keyframe at which .vox files are posed",
                [&](Text text) { scene.load.frame = parse_count(text); });
    section.add("--time", "SECONDS", "The time at which glTF files are posed. Default: at rest",
                [&](Text text) { scene.load.time = parse_amount(text); });
    section.add("--scene", "N|NAME", "One of a glTF file's scenes",
                [&](Text text) { scene.load.gltf_scene = text; });
    section.flag("--allow-outside-files",
                 "Lets glTF, OBJ and MTL files name files outside their folder",
                 scene.load.allow_outside_files);
}

void add_camera_options(CLI::App& command, CameraOptions& camera) {
    const Section section(command, "Camera (default: the scene's own, else one that frames it)");
    section.add("--camera", "N|NAME", "One that the files store",
                [&](Text text) { camera.stored = text; });
    section.add("--eye", "x,y,z", "In metres, with Y up",
                [&](Text text) { camera.eye = parse_point(text); });
    section.add("--look-at", "x,y,z", "The point in the middle of the picture",
                [&](Text text) { camera.look_at = parse_point(text); });
    section.add("--fov", "DEGREES", "Vertical field of view",
                [&](Text text) { camera.fov_degrees = parse_between(text, 0.0, 180.0); });
    section.add("--aperture", "METRES", "The lens's radius. At 0 everything is sharp",
                [&](Text text) { camera.aperture_radius = parse_amount(text); });
    section.add("--focus", "METRES", "The distance that is sharp. Default: that of --look-at",
                [&](Text text) { camera.focus_distance = parse_between(text, 0.0); });
}

void add_environment_options(CLI::App& command, EnvironmentOptions& environment) {
    const Section section(command, "Light (default: the scene's own, else daylight)");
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

void add_sampling_options(CLI::App& command, RenderChoices& choices) {
    const Section section(command, "Sampling");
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
}

void add_realtime_options(CLI::App& command, RenderChoices& choices) {
    const Section section(command, "Realtime");
    section.choice("--mode", mode_names, "Default: reference; bench measures both", choices.mode);
    section.add("--frames", "N", "The last is written. Default: the whole timeline, or 64",
                [&](Text text) { choices.frames = parse_count(text, 1); });
    section.choice("--denoise", denoiser_names,
                   "native is realtime's default; oidn is for the reference", choices.denoiser);
    section.choice("--primary", primary_names, "How the G-buffer is filled. Default: auto",
                   choices.primary);
    section.choice("--anti-aliasing", switch_names, "Default: on", choices.anti_aliasing);
    section.choice("--reuse", reuse_names, "Which light ReSTIR resamples. Default: auto",
                   choices.reuse);
}

/// Returns the last section, for the options that `render` and `bench` take differently.
Section add_render_options(CLI::App& command, RenderOptions& options) {
    add_scene_options(command, options.scene);
    add_camera_options(command, options.camera);
    add_environment_options(command, options.environment);
    add_sampling_options(command, options.choices);
    add_realtime_options(command, options.choices);
    Section(command, "Output").add("--report", "FILE", "Times and memory, as JSON", [&](Text text) {
        options.report = text;
    });

    Section section(command, "Device");
    section.add("--device", "N|UUID|cpu", "Default: the best that CUDA_VISIBLE_DEVICES allows",
                [&](Text text) { options.device.selector = text; });
    section.add("--budget", "SIZE|laptop", "The most device memory to use, such as 512MB",
                [&](Text text) { options.device.budget = parse_budget(text); });
    section.flag("--validate", "Runs under the Vulkan validation layer", options.device.validate);
    section.choice("--merge", merge_names, "Of faces into quads. Default: greedy",
                   options.tracer.merge);
    section.choice("--region", region_names,
                   "What shares an acceleration structure. Default: chunk", options.tracer.region);
    return section;
}

void add_json_flag(CLI::App& command, bool& json) {
    Section(command, "Output").flag("--json", "Prints JSON", json);
}

void add_options(CLI::App& command, RenderCommand& render) {
    const Section output(command, "Output");
    output
        .add("-o,--output", "FILE", "Required. .png is tone-mapped; .exr and .pfm are linear",
             [&](Text text) { render.output = text; })
        ->required();
    output.choices("--aov", aov_names, "EXR layers, else OUT.NAME.pfm", render.options.aovs);
    output.add("--exposure", "EV", "Scales a PNG's light by 2^EV. Default: automatic",
               [&](Text text) {
                   render.options.choices.exposure =
                       static_cast<float>(parse_between(text, -exposure_limit, exposure_limit));
               });
    output.choice("--tone-map", tone_map_names, "Default: aces", render.options.choices.tone_map);

    const Section device = add_render_options(command, render.options);
    Section(command, "Sampling")
        .add("--time-limit", "SECONDS", "Stops sampling then. Without --spp, it samples until then",
             [&](Text text) { render.options.time_limit = parse_between(text, 0.0); });
    device.choice("--tracer", tracer_names, "Default: auto", render.options.tracer.tracer);
    device.add("--shader-folder", "FOLDER", "Its .spv files replace the embedded shaders",
               [&](Text text) { render.options.device.shader_folder = parse_folder(text); });
}

void add_options(CLI::App& command, BenchCommand& bench) {
    const Section rows(command, "Rows");
    rows.choices("--tracer", tracer_names, "Only these", bench.tracers);
    rows.flag("--sweep", "Every --merge with every --region", bench.sweep);
    rows.add("--shader-folder", "FOLDER", "Times its .spv files too. May be repeated",
             [&](Text text) { bench.shader_folders.push_back(parse_folder(text)); });
    rows.add("--repeats", "N", fmt::format("Timings of each row. Default: {}", bench.repeats),
             [&](Text text) { bench.repeats = parse_count(text, 1); });
    rows.add("--reference-spp", "N",
             "For realtime's quality; 0 skips it. The default suits the device",
             [&](Text text) { bench.reference_samples = parse_count(text); });
    Section(command, "Output")
        .add("--pictures", "FOLDER", "Takes the pictures that quality is measured on",
             [&](Text text) { bench.picture_folder = parse_folder(text); });
    add_json_flag(command, bench.json);
    bench.options.device.budget.laptop = true;
    add_render_options(command, bench.options);
}

void add_options(CLI::App& command, InfoCommand& info) {
    add_scene_options(command, info.scene);
    add_json_flag(command, info.json);
}

void add_options(CLI::App& command, CompareCommand& compare) {
    const Section section(command, "Options");
    section.add("image", "FILE", "PNG, EXR or PFM", [&](Text text) { compare.image = text; })
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
        ->required();
    section.add("reference", "FILE", "The same", [&](Text text) { compare.reference = text; })
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
        ->required();
    section.add("--layer", "NAME", "Compares this layer of two EXR files",
                [&](Text text) { compare.layer = text; });
    Section(command, "Output")
        .add("-o,--difference", "FILE",
             ".png shows the error; .exr and .pfm hold image - reference",
             [&](Text text) { compare.difference = text; });
    add_json_flag(command, compare.json);
}

void add_options(CLI::App& command, DevicesCommand& devices) {
    add_json_flag(command, devices.json);
}

template <typename Kind>
void add_command(CLI::App& app, const std::string& name, const std::string& help,
                 std::optional<Command>& chosen) {
    const auto values = std::make_shared<Kind>();
    CLI::App* command = app.add_subcommand(name, help);
    add_options(*command, *values);
    command->callback([values, &chosen] { chosen = *values; });
}

} // namespace

std::optional<Command> parse_command_line(int argc, const char* const* argv) {
    CLI::App app("A Vulkan path tracer for voxel worlds and triangle scenes", "luxel");
    app.set_version_flag("--version", "luxel " LUXEL_VERSION);
    app.require_subcommand(0, 1);

    std::optional<Command> chosen;
    add_command<RenderCommand>(app, "render", "Render a picture", chosen);
    add_command<InfoCommand>(app, "info", "Describe a scene; needs no device", chosen);
    add_command<CompareCommand>(app, "compare", "Measure an image against a reference", chosen);
    add_command<DevicesCommand>(app, "devices", "List the Vulkan devices", chosen);
    add_command<BenchCommand>(app, "bench", "Time the tracers, and walk the realtime profile",
                              chosen);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}; see --help", error.what()));
    }
    if (!chosen) {
        throw InputError("give a command, such as `render -o street.png`; see --help");
    }
    return chosen;
}

} // namespace luxel::cli
