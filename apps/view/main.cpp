#include "arguments.hpp"
#include "bench.hpp"
#include "idle_options.hpp"
#include "option_values.hpp"
#include "options.hpp"
#include "program.hpp"
#include "shared_options.hpp"
#include "user_folders.hpp"
#include "viewer.hpp"

#include <string_view>

namespace luxel::view {
namespace {

cli::Usage usage_of(ViewOptions& options) {
    cli::Usage usage{
        .name = "luxel view",
        .summary = "Look at, walk through and edit a scene in a window",
        .examples = {"luxel view", "luxel view castle.vox --sky studio.hdr", "luxel view --bench"}};
    const cli::Section section(usage.options, "Window");
    section.add("--scale", "SHARE",
                "The picture's size over the window's, up to 1. Default: 1, and 0.25 on a CPU",
                [&](std::string_view text) {
                    options.scale = static_cast<float>(cli::parse_between(text, 0.0));
                    if (options.scale > 1.0F) {
                        throw InputError("must be at most 1");
                    }
                });
    section.flag("--bench", "Walks for --frames frames, and reports the presented p99",
                 options.benches);
    cli::add_picture_options(usage.options, options.render);
    cli::add_display_options(usage.options, options.render.choices);
    cli::add_device_options(usage.options, options.render);
    cli::add_tracer_options(usage.options, options.render);
    return usage;
}

void run(cli::Arguments arguments) {
    ViewOptions options;
    if (!cli::parse_arguments(usage_of(options), arguments)) {
        return;
    }
    cli::check_consistency(options.render);
    const RenderChoices& choices = options.render.choices;
    cli::warn_of_idle(choices.frames && !options.benches, "--frames", "without --bench");
    cli::warn_of_idle(choices.background.value_or(Background::sky) != Background::sky,
                      "--background", "in a window; give it to `luxel render`");
    options.render.choices.background.reset();
    options.render.device.cache_folder = cli::cache_folder();
    std::optional<glm::uvec2>& size = options.render.choices.size;
    if (options.benches) {
        size = size.value_or(glm::uvec2(1920, 1080));
        bench(options);
    } else {
        size = size.value_or(glm::uvec2(1280, 720));
        Viewer(options).run();
    }
}

} // namespace
} // namespace luxel::view

int main(int argc, char** argv) {
    luxel::cli::run_program([&] { luxel::view::run({argv, argv + argc}); });
}
