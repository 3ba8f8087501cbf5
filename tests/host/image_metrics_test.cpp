#include "luxel/error.hpp"
#include "luxel/image_metrics.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <random>

namespace luxel {
namespace {

using ::testing::ElementsAre;

Image row_of(std::uint32_t channels, const std::vector<float>& values) {
    Image image(static_cast<std::uint32_t>(values.size()) / channels, 1, channels);
    image.values = values;
    return image;
}

Image grey(float value) {
    Image image(960, 480, 3);
    std::ranges::fill(image.values, value);
    return image;
}

/// Paints whole rows from the top.
Image with_band(Image image, std::uint32_t rows, float value) {
    std::fill_n(image.values.begin(), rows * image.width * image.channels, value);
    return image;
}

TEST(ImageMetrics, BiasWeighsChannelsByLuminance) {
    const Image white = row_of(3, {1, 1, 1});
    EXPECT_NEAR(bias(row_of(3, {1, 2, 1}), white), 0.7152, 1e-6);
    EXPECT_NEAR(bias(row_of(3, {1, 1, 0}), white), -0.0722, 1e-6);
    EXPECT_DOUBLE_EQ(bias(row_of(1, {3, 3}), row_of(1, {1, 3})), 0.5);
}

TEST(ImageMetrics, RelMseFollowsItsFormula) {
    // The reference's mean is 10, so 1 is added to each denominator.
    EXPECT_DOUBLE_EQ(rel_mse(row_of(1, {2, 23}), row_of(1, {0, 20})), (4.0 + (9.0 / 401.0)) / 2.0);
}

TEST(ImageMetrics, OnlyBlackMatchesABlackReference) {
    const Image black = row_of(1, {0, 0});
    EXPECT_EQ(bias(black, black), 0.0);
    EXPECT_EQ(rel_mse(black, black), 0.0);
    EXPECT_TRUE(std::isinf(bias(row_of(1, {0, 1}), black)));
    EXPECT_TRUE(std::isinf(rel_mse(row_of(1, {0, 1}), black)));
}

TEST(ImageMetrics, RefusesUnlikeImages) {
    EXPECT_THROW((void)bias(Image(2, 3, 3), Image(3, 2, 3)), InputError);
    EXPECT_THROW((void)rel_mse(Image(2, 2, 1), Image(2, 2, 3)), InputError);
    EXPECT_THROW((void)difference_picture(Image(2, 2, 3), Image(2, 1, 3)), InputError);
}

TEST(ImageMetrics, DifferencesKeepTheirSign) {
    const Image image = row_of(1, {9, 1, 0.75F});
    const Image reference = row_of(1, {1, 1, 1});
    EXPECT_THAT(difference(image, reference).values, ElementsAre(8, 0, -0.25F));
    EXPECT_THAT(difference_picture(image, reference).values,
                ElementsAre(255, 0, 0, 0, 0, 0, 0, 0, 127));
}

TEST(AutomaticExposure, BringsAnyGreyToTheSameGrey) {
    for (const float value : {1e-6F, 0.3F, 5e4F}) {
        EXPECT_NEAR(value * std::exp2(automatic_exposure(grey(value))), 0.3, 1e-5);
    }
    EXPECT_NEAR(automatic_exposure(row_of(3, {0.15F, 0.15F, 0.15F})), 1.0, 1e-5);
    EXPECT_EQ(automatic_exposure(grey(0.0F)), 0.0F);
}

TEST(AutomaticExposure, IgnoresLampsBackgroundsAndBrokenPixels) {
    const Image subject = grey(0.3F);
    EXPECT_NEAR(automatic_exposure(with_band(subject, 40, 1e5F)), 0.0, 1e-4);
    EXPECT_NEAR(automatic_exposure(with_band(subject, 460, 0.0F)), 0.0, 1e-4);
    EXPECT_NEAR(automatic_exposure(with_band(subject, 380, 1e-4F)), 0.0, 1e-4);
    EXPECT_NEAR(automatic_exposure(with_band(subject, 1, std::numeric_limits<float>::quiet_NaN())),
                0.0, 1e-4);
}

TEST(AutomaticExposure, IsTheSameForANoisyPicture) {
    // One sample in eight finds the light.
    Image noisy(960, 480, 1);
    std::mt19937 random(1);
    std::ranges::generate(noisy.values, [&] { return random() % 8 == 0 ? 8 * 0.3F : 0.0F; });
    EXPECT_NEAR(automatic_exposure(noisy), 0.0, 0.1);
}

} // namespace
} // namespace luxel
