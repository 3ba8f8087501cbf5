#include "gpu/harness.hpp"
#include "luxel/renderer.hpp"
#include "support/scene_builder.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace luxel::testing {
namespace {

/// The darkest and brightest pixel at one sample of a glowing chequer of 256 texels, with squares
/// of `square` texels, of which each pixel sees about four across.
std::pair<float, float> range_seen(int square, TextureFilter filter, const Camera& camera) {
    SceneBuilder builder;
    const scene::TextureUse chequer = builder.texture(256, [&](int x, int y) {
        return glm::ivec4(((x / square) + (y / square)) % 2 == 0 ? 0 : 255);
    });
    const scene::MaterialId glow = builder.add(
        {.emission = glm::vec3(1.0F), .textures = {{scene::TextureSlot::emission, chequer}}});
    builder.mesh({quad({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, glow)});

    Renderer renderer(test_device());
    renderer.set_scene(
        Scene(builder.build()),
        {.width = 32, .height = 32, .camera = camera, .bounces = 0, .texture_filter = filter});
    renderer.render(1);
    const auto [darkest, brightest] = std::ranges::minmax(renderer.image().values);
    return {darkest, brightest};
}

TEST(TextureFilter, RayConesAverageWhatAPixelCoversAndNoMore) {
    using ::testing::FloatNear;
    using ::testing::Gt;
    using ::testing::Lt;
    using ::testing::Pair;
    for (const Camera& camera :
         {orthographic({0, 0, 5}, {0, 0, 0}, 1.0), perspective({0, 0, 5}, {0, 0, 0}, 11.42)}) {
        EXPECT_THAT(range_seen(1, TextureFilter::none, camera), Pair(Lt(0.2F), Gt(0.8F)));
        // Half the light, not half the sRGB value.
        EXPECT_THAT(range_seen(1, TextureFilter::ray_cone, camera),
                    Pair(FloatNear(0.5F, 0.01F), FloatNear(0.5F, 0.01F)));
        EXPECT_THAT(range_seen(4, TextureFilter::ray_cone, camera), Pair(Lt(0.2F), Gt(0.8F)));
    }
}

} // namespace
} // namespace luxel::testing
