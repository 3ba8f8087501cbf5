#include "model/command.hpp"

#include "console.hpp"
#include "names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <string_view>

namespace luxel::view {
namespace {

/// Numbers are written with as many digits as it takes to read them back exactly.
class Arguments {
public:
    template <typename Value> void add(std::string_view name, const Value& value) {
        // With the equals sign, a value may begin with a minus.
        words.push_back(fmt::format("{}={}", name, value));
    }
    template <typename Number> void add(std::string_view name, const glm::vec<3, Number>& value) {
        add(name, fmt::format("{},{},{}", value.x, value.y, value.z));
    }
    template <typename Value> void add(std::string_view name, const std::optional<Value>& value) {
        if (value) {
            add(name, *value);
        }
    }
    template <typename Value, std::size_t Count>
    void add(std::string_view name, const std::optional<Value>& value,
             const Names<Value, Count>& names) {
        if (value) {
            add(name, name_of(*value, names));
        }
    }
    template <typename Value>
    void add_unless(std::string_view name, const Value& value, const Value& usual) {
        if (value != usual) {
            add(name, value);
        }
    }

    std::vector<std::string> words;
};

void add_scene(Arguments& arguments, const Source& source, const LoadOptions& load) {
    for (const std::filesystem::path& file : source.files) {
        arguments.words.push_back(std::filesystem::absolute(file));
    }
    arguments.add("--voxel-size", load.voxel_size);
    arguments.add("--frame", load.frame);
    arguments.add("--time", load.time);
    arguments.add_unless("--scene", load.gltf_scene, {});
    arguments.add_unless("--blocks", load.block_table.string(), {});
    if (load.allow_outside_files) {
        arguments.words.emplace_back("--allow-outside-files");
    }
}

void add_camera(Arguments& arguments, const Camera& camera) {
    arguments.add("--eye", camera.eye);
    arguments.add("--look-at", camera.look_at);
    arguments.add_unless("--up", camera.up, Camera().up);
    if (camera.projection == Projection::perspective) {
        arguments.add("--fov", camera.fov_degrees);
    } else {
        arguments.add("--view-height", camera.orthographic_height);
    }
    arguments.add("--aperture", camera.aperture_radius);
    if (camera.aperture_radius > 0.0) {
        arguments.add_unless("--focus", camera.focus_distance, 0.0);
    }
}

void add_sun(Arguments& arguments, const std::optional<Sun>& sun) {
    if (!sun) {
        arguments.add("--sun", "none");
        return;
    }
    arguments.add("--sun", sun->direction);
    if (is_white(*sun)) {
        arguments.add("--sun-irradiance", sun->irradiance.r);
    }
    arguments.add("--sun-radius", sun->radius_degrees);
}

void add_sky(Arguments& arguments, const Sky& sky, const std::filesystem::path& file) {
    if (sky.model == SkyModel::uniform) {
        arguments.add("--sky", sky.color);
        return;
    }
    if (sky.model == SkyModel::analytic) {
        arguments.add("--sky", "analytic");
    } else {
        if (!file.empty()) {
            arguments.add("--sky", std::filesystem::absolute(file).string());
        }
        arguments.add("--sky-rotation", sky.rotation_degrees);
    }
    arguments.add("--sky-intensity", sky.color.g);
}

/// Only what differs from `stored`, since options cannot say all that a file can.
void add_environment(Arguments& arguments, const Controls& controls,
                     const std::optional<Environment>& stored) {
    const Environment shown = controls.shown_environment();
    const bool is_other_sky = !stored || stored->sky != shown.sky;
    // A sky image on the command line would switch the sun off.
    if (!stored || stored->sun != shown.sun || (is_other_sky && shown.sky.image)) {
        add_sun(arguments, shown.sun);
    }
    if (is_other_sky) {
        add_sky(arguments, shown.sky, controls.sky_file);
    }
    if (!stored || stored->ground != shown.ground) {
        arguments.add("--ground", name_of(shown.ground.has_value(), cli::switch_names));
    }
}

void add_choices(Arguments& arguments, const RenderChoices& choices) {
    const RenderSettings settings = choices.settings();
    arguments.add("--mode", choices.mode, mode_names);
    arguments.add("--spp", choices.samples);
    arguments.add("--bounces", settings.bounces);
    arguments.add("--smooth-bounces", settings.smooth_bounces);
    arguments.add("--denoise", name_of(settings.denoiser, denoiser_names));
    arguments.add("--seed", choices.seed);
    arguments.add("--sampler", choices.sampler, sampler_names);
    arguments.add("--roulette", choices.roulette, cli::switch_names);
    arguments.add("--materials", choices.materials, material_mode_names);
    arguments.add("--glass-shadows", choices.glass_shadows, glass_shadow_names);
    arguments.add("--texture-filter", choices.texture_filter, texture_filter_names);
    arguments.add("--firefly-clamp", choices.firefly_clamp);
    arguments.add("--noise", choices.noise);
    if (settings.mode == Mode::realtime) {
        arguments.add("--primary", choices.primary, primary_names);
        arguments.add("--anti-aliasing", choices.anti_aliasing, cli::switch_names);
        arguments.add("--reuse", choices.reuse, reuse_names);
    }
    arguments.add("--exposure", choices.exposure);
    arguments.add("--tone-map", choices.tone_map, tone_map_names);
}

std::string shell_word(const std::string& word) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("+,-./=_").find(static_cast<char>(letter)) != std::string::npos;
    };
    if (std::ranges::all_of(word, is_plain)) {
        return word;
    }
    if (cli::printable(word) != word) {
        // A terminal would obey some of these bytes, even within quotes.
        std::string text = "$'";
        for (const unsigned char letter : word) {
            text += is_plain(letter) ? std::string(1, static_cast<char>(letter))
                                     : fmt::format("\\{:03o}", letter);
        }
        return text + "'";
    }
    std::string text = "'";
    for (const char letter : word) {
        text += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return text + "'";
}

} // namespace

std::vector<std::string> render_arguments(const Source& source, const LoadOptions& load,
                                          const Camera& camera, const Controls& controls,
                                          const glm::uvec2& size) {
    Arguments arguments;
    add_scene(arguments, source, load);
    add_camera(arguments, camera);
    add_environment(arguments, controls, source.environment);
    arguments.add("--size", fmt::format("{}x{}", size.x, size.y));
    add_choices(arguments, controls.shown_choices(controls.mode(true)));
    if (controls.tracer.tracer != Tracer::automatic) {
        arguments.add("--tracer", name_of(controls.tracer.tracer, cli::tracer_names));
    }
    if (controls.display == Display::aov) {
        arguments.add("--aov", name_of(controls.aov, cli::aov_names));
    }
    return arguments.words;
}

std::string render_command(const std::vector<std::string>& arguments,
                           const std::filesystem::path& output) {
    std::string command = "luxel render";
    for (const std::string& word : arguments) {
        command += " " + shell_word(word);
    }
    return command + " -o " + shell_word(output.string());
}

} // namespace luxel::view
