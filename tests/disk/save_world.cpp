// `save_world FILE MATERIAL` saves a cube of that material, as the viewer would.

#include "luxel/save.hpp"
#include "option_values.hpp"
#include "program.hpp"

int main(int /*argc*/, char** argv) {
    using namespace luxel;
    cli::run_program([&] {
        const std::uint32_t material = cli::parse_count(argv[2]);
        const Edit edit = Edit().fill(0, {{0, 0, 0}, {2, 2, 2}}, material);
        save(Scene::blank().edited(edit), argv[1], {.choices = RenderChoices{.seed = material}});
    });
}
