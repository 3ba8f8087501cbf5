#include "gpu/agreement_checks.hpp"
#include "gpu/proofs.hpp"
#include "support/scene_builder.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace luxel::testing {
namespace {

TEST(EditedMaterials, LookAsIfTheWorldHadBeenLoadedWithThem) {
    WorldBuilder room;
    room.room(grey).box({{-4, 3, -4}, {4, 4, 4}}, lamp);
    const Scene first(SceneBuilder()
                          .grid(room)
                          .mesh({cube(1, white_lamp)}, {pose({0.2, -0.2, 0.0}, glm::dvec3(0.03)),
                                                        pose({-0.3, -0.3, -0.3}, glm::dvec3(0.02))})
                          .build());
    RenderSettings settings = square_view(16, perspective({0.31, 0.02, 0.33}, {0, -0.2, 0}, 80.0));
    settings.environment.sky = uniform_sky(glm::vec3(0.0F));
    settings.bounces = 1;

    const std::uint32_t added = first.material_count() + 1;
    const CellBox floor{{-9, -9, -9}, {9, -3, 9}};
    const auto with_floor = [&](const Material& material) {
        return first.edited(Edit().define(added, material).paint(0, floor, added));
    };
    const std::vector<Scene> versions{
        first,
        first.edited(Edit().define(grey, {.base_color = {0.9F, 0.1F, 0.1F}})),
        with_floor({.base_color = {0.1F, 0.9F, 0.1F}}),
        first,
        with_floor({.base_color = {0.1F, 0.1F, 0.9F}}),
        with_floor({.emission = {1, 2, 3}}),
        first.edited(Edit().define(lamp, {.emission = {9, 1, 1}})),
        first.edited(Edit().define(lamp, {})),
        first.edited(Edit().define(white_lamp, {.emission = {1, 90, 1}}))};

    for_each_affordable_tracer([&](Renderer& renderer) {
        const auto picture_of = [&](const Scene& scene) {
            renderer.set_scene(scene, settings);
            return render_seed(renderer, settings, 1, 2).values;
        };
        std::vector<std::vector<float>> followed;
        std::ranges::transform(versions, std::back_inserter(followed), picture_of);
        EXPECT_EQ(std::ranges::adjacent_find(followed), followed.end());
        for (std::size_t index = 0; index < versions.size(); ++index) {
            // A copy is another world, which is built afresh.
            const Scene copy(std::make_shared<const scene::Snapshot>(*versions[index].snapshot()));
            EXPECT_TRUE(followed[index] == picture_of(copy)) << "version " << index;
        }

        // Undoing a lamp amends the light tree, which then draws other samples than a new one.
        renderer.set_scene(with_floor({.emission = {1, 2, 3}}), settings);
        const Shot undone{first.snapshot(), settings};
        EXPECT_TRUE(
            same_expectation(render_seeds(renderer, undone, 32), oracle_seeds(undone, 32), 4));
    });
}

} // namespace
} // namespace luxel::testing
