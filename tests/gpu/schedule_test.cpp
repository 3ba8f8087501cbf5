// On a GPU, rays pause, triangles are put off and long kernels run in step. On a CPU none of that
// is done, so the other tests reach only one of the two forms. These hold each to the other.

#include "gpu/device.hpp"
#include "gpu/harness.hpp"
#include "luxel/image_metrics.hpp"
#include "support/scene_builder.hpp"

#include <gtest/gtest.h>

namespace luxel::testing {
namespace {

struct Outcome {
    Image picture;
    std::uint64_t rays = 0;
};

Outcome rendered(const Device& chosen, const Shot& shot, bool suits_cpu) {
    gpu::Device& device = *chosen.handle();
    const auto restore = [usual = device.suits_cpu()](gpu::Device* used) { used->suit_cpu(usual); };
    const std::unique_ptr<gpu::Device, decltype(restore)> restorer(&device, restore);
    device.suit_cpu(suits_cpu);
    Renderer renderer(chosen, {.tracer = Tracer::compute});
    renderer.set_scene(Scene(shot.world), shot.settings);
    renderer.render(16);
    return {renderer.image(), renderer.stats().rays};
}

/// A compiler may round the two forms differently, which sends a rare path another way.
void expect_the_same_paths(const Shot& shot, const Device& scheduler = test_device()) {
    const Outcome plain = rendered(test_device(), shot, true);
    const Outcome scheduled = rendered(scheduler, shot, false);
    const auto rays = static_cast<double>(plain.rays);
    EXPECT_GT(rays, 2.0 * 16 * shot.settings.width * shot.settings.height);
    EXPECT_NEAR(static_cast<double>(scheduled.rays), rays, 1e-3 * rays);
    EXPECT_LT(rel_mse(scheduled.picture, plain.picture), 1e-5);
}

Shot lone_body() {
    SceneBuilder builder;
    builder.mesh({ball(12, red)}, {pose({0.0, 0.4, 0.0}, glm::dvec3(0.4))})
        .mesh({cube(6, green)}, {pose({-0.6, 0.3, 0.3}, glm::dvec3(0.25), 30.0)});
    return {builder.build(), courtyard_shot().settings};
}

Shot glazed(SceneBuilder builder) {
    WorldBuilder cells;
    cells.courtyard().box({{-6, 0, 5}, {6, 5, 6}}, builder.add(glass(1.5F)));
    return {builder.grid(cells).build(), courtyard_shot().settings};
}

TEST(Schedule, ChangesNoPathInALoneGrid) {
    expect_the_same_paths(courtyard_shot());
}

TEST(Schedule, ChangesNoPathInALoneBody) {
    expect_the_same_paths(lone_body());
}

// Vulkan does not say which threads of a subgroup come together again after a branch.
TEST(Schedule, ChangesNoPathWhicheverThreadsAreCountedTogether) {
    const Device scattered = device_with("scattered_subgroups", "reference_compute");
    expect_the_same_paths(courtyard_shot(), scattered);
    expect_the_same_paths(lone_body(), scattered);
}

TEST(Schedule, ChangesNoPathAmongInstancesGlassAndFog) {
    SceneBuilder builder;
    scene::Material frosted = glass(1.3F);
    frosted.roughness = 0.3F;
    frosted.scattering = glm::vec3(5.0F);
    const scene::Material veil{.alpha_mode = scene::AlphaMode::blend, .alpha = 0.5F};
    const glm::dvec3 size(0.15);
    builder.mesh({ball(8, builder.add(frosted))},
                 {pose({0.2, 0.3, 0.2}, size), pose({0.3, 0.4, 0.1}, size)});
    builder.mesh({ball(8, builder.add(veil))},
                 {pose({-0.3, 0.3, 0.2}, size), pose({0.1, 0.6, -0.2}, size)});
    expect_the_same_paths(glazed(builder));
}

TEST(Schedule, ChangesNoPathOfARealtimeFrame) {
    Shot shot = glazed({});
    shot.settings = with_profile(shot.settings, Mode::realtime);
    expect_the_same_paths(shot);
}

} // namespace
} // namespace luxel::testing
