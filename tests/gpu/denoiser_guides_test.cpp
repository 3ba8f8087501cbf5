#include "gpu/glossy_scenes.hpp"
#include "luxel/image_metrics.hpp"
#include "oracle/view.hpp"
#include "support/statistics.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace luxel::testing {
namespace {

using ::testing::Each;
using ::testing::FloatNear;

glm::vec3 texel(const Image& image, std::size_t pixel) {
    return {image.values[3 * pixel], image.values[(3 * pixel) + 1], image.values[(3 * pixel) + 2]};
}

/// Its rays pass through the pixels' centres.
Renderer first_frame(Shot shot) {
    shot.settings.denoiser = Denoiser::none;
    Renderer renderer = renderer_of(shot);
    renderer.render(1);
    return renderer;
}

TEST(DenoiserGuides, SplitTheFramesLightByTheFirstSurfacesLobes) {
    Renderer renderer = first_frame(showroom_shot());
    const Image noisy = renderer.aov(Aov::noisy);
    EXPECT_LT(rel_mse(noisy, renderer.image()), 1e-5);

    const Image diffuse = renderer.aov(Aov::diffuse);
    const Image specular = renderer.aov(Aov::specular);
    const Image emission = renderer.aov(Aov::emission);
    const Image diffuse_albedo = renderer.aov(Aov::diffuse_albedo);
    const Image specular_albedo = renderer.aov(Aov::specular_albedo);
    std::size_t with_both = 0;
    for (std::size_t index = 0; index < noisy.values.size(); ++index) {
        ASSERT_FLOAT_EQ(diffuse.values[index] + specular.values[index] + emission.values[index],
                        noisy.values[index]);
        ASSERT_TRUE(diffuse.values[index] == 0.0F || diffuse_albedo.values[index] > 0.0F) << index;
        ASSERT_TRUE(specular.values[index] == 0.0F || specular_albedo.values[index] > 0.0F)
            << index;
        ASSERT_LE(diffuse_albedo.values[index] + specular_albedo.values[index], 1.001F);
        with_both += diffuse.values[index] > 0.0F && specular.values[index] > 0.0F ? 1 : 0;
    }
    EXPECT_GT(with_both, noisy.values.size() / 50);
    EXPECT_NEAR(std::ranges::max(emission.values), 3.0F, 0.01F) << "the lamp";
}

TEST(DenoiserGuides, DescribeTheFirstSurfaceAndPackItsNormalForNrd) {
    Renderer renderer = first_frame(showroom_shot());
    const std::vector<PixelSurface> surfaces = renderer.surfaces();
    const Image depth = renderer.aov(Aov::view_depth);
    const Image normals = renderer.aov(Aov::shading_normal);
    const Image roughness = renderer.aov(Aov::roughness);
    const Image packed = renderer.aov(Aov::packed_normal);
    for (std::size_t pixel = 0; pixel < surfaces.size(); ++pixel) {
        const PixelSurface& surface = surfaces[pixel];
        if (surface.kind == PixelSurface::Kind::miss) {
            ASSERT_EQ(depth.values[pixel], 1e9F);
            continue;
        }
        ASSERT_FLOAT_EQ(depth.values[pixel], surface.depth);
        ASSERT_EQ(texel(normals, pixel), surface.normal);

        // As NRD 4.17 reads it.
        const glm::vec3 stored = texel(packed, pixel);
        const float signed_roughness = (2.0F * stored.z) - 1.0F;
        const glm::vec2 flat(stored.x - stored.y, stored.x + stored.y - 1.0F);
        const glm::vec3 normal(flat, std::copysign(1.0F, signed_roughness) *
                                         (1.0F - std::abs(flat.x) - std::abs(flat.y)));
        ASSERT_LT(glm::distance(glm::normalize(normal), surface.normal), 0.004F);
        ASSERT_NEAR(std::abs(signed_roughness), roughness.values[pixel], 0.004F);
    }
    for (const float expected : {0.0F, 0.12F, 0.3F, 1.0F}) {
        EXPECT_THAT(roughness.values, ::testing::Contains(expected));
    }
}

TEST(DenoiserGuides, MeasureHitDistancesFromTheFirstSurface) {
    for (const auto finish : {&Finishes::mirror, &Finishes::brushed_metal}) {
        const Shot shot = wall_shot(finish);
        Renderer renderer = first_frame(shot);
        const Image mirror = renderer.aov(Aov::mirror_distance);
        const oracle::View view(shot.settings);
        for (std::uint32_t y = 0; y < mirror.height; ++y) {
            // A wall mirrors no height, so the ray falls to the floor as it would without it.
            const oracle::Ray ray = view.ray({40.5, y + 0.5});
            const double to_wall = (-1.0 - ray.origin.z) / ray.direction.z;
            const double to_floor = (0.1 - ray.origin.y) / ray.direction.y;
            ASSERT_NEAR(mirror.at(40, y, 0), to_floor - to_wall, 1e-4);
        }
        std::vector<float> ratios = renderer.aov(Aov::specular_distance).values;
        std::ranges::transform(ratios, mirror.values, ratios.begin(), std::divides());
        std::ranges::nth_element(ratios, ratios.begin() + (std::ssize(ratios) / 2));
        EXPECT_NEAR(ratios[ratios.size() / 2], 1.0F, 0.02F);
        EXPECT_THAT(renderer.aov(Aov::diffuse_distance).values, Each(0.0F));
    }

    // Under a ceiling at height h, cosine-weighted rays have a mean of 2/3 for h over their length.
    Renderer renderer =
        first_frame(glossy_shot(perspective({0.0, 0.3, 0.01}, {0.0, 0.0, 0.0}, 40.0),
                                [](WorldBuilder& world, const Finishes&) {
                                    world.box({{-48, 4, -48}, {48, 5, 48}}, grey);
                                }));
    Image cosines = renderer.aov(Aov::diffuse_distance);
    std::ranges::transform(cosines.values, cosines.values.begin(),
                           [](float metres) { return 0.3F / metres; });
    EXPECT_NEAR(mean_value(cosines), 2.0 / 3.0, 0.01);
}

TEST(DenoiserGuides, MoveWithTheMirrorAndNotWithWhatItShows) {
    const auto motion_of = [](const Shot& shot) {
        Renderer renderer = renderer_of(shot);
        walk_to(renderer, shot.settings, 2, {0.02, 0.0, 0.0});
        return renderer.aov(Aov::motion);
    };
    Shot matte = wall_shot(&Finishes::mirror);
    matte.settings.materials = MaterialMode::diffuse;
    matte.settings.split_light = true;
    const Image expected = motion_of(matte);
    EXPECT_GT(expected.at(48, 32, 0), 1.0F);
    EXPECT_THAT(difference(motion_of(wall_shot(&Finishes::mirror)), expected).values,
                Each(FloatNear(0.0F, 0.01F)));
}

} // namespace
} // namespace luxel::testing
