// Builds a scene, edits it, and writes yard.png, yard.depth.pfm and yard.vox.
#include <luxel/error.hpp>
#include <luxel/image_file.hpp>
#include <luxel/log.hpp>
#include <luxel/output_file.hpp>
#include <luxel/renderer.hpp>
#include <luxel/save.hpp>

#include <iostream>

int main() try {
    luxel::set_log_callback(
        [](luxel::LogLevel, std::string_view text) { std::cerr << text << '\n'; });

    // Scene::load reads files instead.
    constexpr std::uint32_t grid = 0;
    constexpr std::uint32_t stone = 1;
    constexpr std::uint32_t brick = 2;
    const luxel::Scene empty = luxel::Scene::build(
        {.materials = {{.base_color = {0.6F, 0.6F, 0.55F}}, {.base_color = {0.6F, 0.15F, 0.1F}}},
         .grids = {{.transform = glm::dmat4x3(0.1)}}});
    const luxel::Scene yard = empty.edited(luxel::Edit()
                                               .fill(grid, {{0, 0, 0}, {32, 1, 24}}, stone)
                                               .fill(grid, {{4, 1, 10}, {28, 18, 14}}, brick));

    luxel::RenderSettings settings;
    settings.width = 320;
    settings.height = 180;
    settings.camera = yard.default_camera(320.0 / 180.0);
    settings.environment = yard.environment();
    luxel::Renderer renderer{luxel::Device()};
    renderer.set_scene(yard, settings);

    // Only what an edit touches is built again.
    const luxel::Scene with_gate =
        yard.edited(luxel::Edit().erase(grid, {{10, 1, 6}, {22, 13, 18}}, luxel::Brush::sphere));
    renderer.update({.scene = with_gate});
    renderer.render(16);

    luxel::write_file("yard.png", luxel::encode_png(renderer.display_image({})));
    luxel::write_file("yard.depth.pfm", luxel::encode_pfm(renderer.aov(luxel::Aov::depth)));
    luxel::save(with_gate, "yard.vox");
} catch (const luxel::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
