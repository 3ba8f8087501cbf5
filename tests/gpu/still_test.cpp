#include "gpu/harness.hpp"
#include "luxel/error.hpp"
#include "luxel/stills.hpp"
#include "support/files.hpp"
#include "support/scene_builder.hpp"
#include "support/worlds.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <set>

// Parts of a run, checkpoints, and pictures that are larger than the budget.
namespace luxel::testing {
namespace {

using ::testing::AllOf;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using ::testing::ThrowsMessage;

/// With every feature that adds to a picture's state, and tiles that overhang two edges.
Shot busy_shot() {
    Shot shot = courtyard_shot();
    shot.settings.width = 70;
    shot.settings.height = 52;
    shot.settings.split_light = true;
    shot.settings.background = Background::shadow_catcher;
    shot.settings.denoiser = Denoiser::native;
    shot.settings.noise = 0.05F;
    return shot;
}

Renderer started(const Shot& shot, const Device& device = test_device()) {
    Renderer renderer(device, {.tracer = Tracer::compute});
    renderer.set_scene(Scene(shot.world), shot.settings);
    return renderer;
}

void expect_same_bits(Renderer& actual, Renderer& expected) {
    EXPECT_EQ(actual.stats().mean_samples, expected.stats().mean_samples);
    EXPECT_TRUE(actual.image().values == expected.image().values);
    EXPECT_TRUE(actual.display_image({}).values == expected.display_image({}).values);
    for (const Aov aov :
         {Aov::noisy, Aov::sun, Aov::indirect, Aov::alpha, Aov::samples, Aov::depth}) {
        EXPECT_TRUE(actual.aov(aov).values == expected.aov(aov).values) << static_cast<int>(aov);
    }
}

TEST(Parts, OfARunAverageToItsPicture) {
    Shot shot = courtyard_shot();
    shot.settings.background = Background::shadow_catcher;
    Renderer renderer = started(shot);
    renderer.render(16);
    for (const Aov aov : {Aov::noisy, Aov::alpha}) {
        const Image whole = renderer.aov(aov);
        std::vector<float> merged(whole.values.size());
        for (const auto& [first, count] : {std::pair(0U, 5U), {5U, 1U}, {6U, 10U}}) {
            shot.settings.first_sample = first;
            Renderer part = started(shot);
            part.render(count);
            EXPECT_EQ(part.stats().samples, count);
            std::ranges::transform(merged, part.aov(aov).values, merged.begin(),
                                   [share = static_cast<float>(count) / 16.0F](
                                       float sum, float value) { return sum + (share * value); });
        }
        EXPECT_THAT(merged, Pointwise(FloatNear(1e-6F * std::ranges::max(merged)), whole.values));
    }
}

TEST(Parts, RefuseANoiseTargetAndIndicesThatWouldWrap) {
    Shot shot = courtyard_shot();
    shot.settings.first_sample = 0xFFFF'FFF0;
    EXPECT_THROW(started(shot).render(16), InputError);
    shot.settings.first_sample = 0;
    shot.settings.noise = 0.1F;
    EXPECT_THAT([&] { validate(shot.settings); }, ThrowsMessage<InputError>(HasSubstr("noise")));
}

class Checkpoint : public ::testing::Test {
protected:
    ScratchFolder folder;
    std::filesystem::path file = folder.path() / "so far";
    Shot shot = busy_shot();
};

TEST_F(Checkpoint, AResumedRunEndsWithTheBitsOfAnUnbrokenOne) {
    constexpr std::uint32_t total = 50;
    Renderer unbroken = started(shot);
    unbroken.render(total);
    const std::vector<float> counts = unbroken.aov(Aov::samples).values;
    ASSERT_GT(std::set(counts.begin(), counts.end()).size(), 2U);

    started(shot).save_checkpoint(file);
    // Before, at and between the counts at which tiles are judged.
    for (const std::uint32_t pause : {3U, 8U, 16U, 29U, total}) {
        Renderer renderer = started(busy_shot());
        renderer.render(1);
        renderer.resume(file);
        renderer.render(pause - renderer.stats().samples);
        renderer.save_checkpoint(file);
    }
    Renderer resumed = started(shot);
    std::ignore = resumed.image();
    resumed.resume(file);
    expect_same_bits(resumed, unbroken);
}

TEST_F(Checkpoint, ThatIsDamagedOrOfAnotherPictureIsRefusedAndChangesNothing) {
    Renderer renderer = started(shot);
    renderer.render(1);
    renderer.save_checkpoint(file);
    const std::string sound = contents_of(file);
    renderer.render(1);
    const Image before = renderer.aov(Aov::noisy);

    const auto expect_refused = [&](Renderer& by, const std::string& bytes, const char* cause) {
        EXPECT_THAT([&] { by.resume(folder.write("bad", bytes)); },
                    ThrowsMessage<InputError>(AllOf(HasSubstr("bad: "), HasSubstr(cause))));
    };
    const auto flipped = [&](std::size_t place) {
        std::string bytes = sound;
        bytes[place] ^= 4;
        return bytes;
    };
    expect_refused(renderer, "", "not a checkpoint");
    expect_refused(renderer, flipped(16), "version 5");
    for (const std::size_t place : {20UL, 33UL, 50UL, sound.size() / 2, sound.size() - 1}) {
        expect_refused(renderer, flipped(place), "damaged");
        expect_refused(renderer, sound.substr(0, place), "cut short");
    }
    EXPECT_THROW(renderer.resume(folder.path() / "missing"), InputError);
    EXPECT_EQ(renderer.stats().samples, 2U);
    EXPECT_TRUE(renderer.aov(Aov::noisy).values == before.values);

    Shot other = shot;
    other.world = WorldBuilder().courtyard().box({{0, 5, 0}, {1, 6, 1}}, red).build();
    Renderer of_other_scene = started(other);
    expect_refused(of_other_scene, sound, "another scene");
    shot.settings.seed = 1;
    Renderer of_other_seed = started(shot);
    expect_refused(of_other_seed, sound, "other settings");
}

TEST_F(Checkpoint, OfAnotherPartIsRefused) {
    shot = courtyard_shot();
    started(shot).save_checkpoint(file);
    shot.settings.first_sample = 8;
    EXPECT_THAT([&] { started(shot).resume(file); },
                ThrowsMessage<InputError>(HasSubstr("another range")));
}

TEST(Fingerprint, FollowsContentAndNotAddresses) {
    const auto scene_with = [](float roughness, float height, int texel) {
        SceneBuilder builder;
        scene::Material material{.roughness = roughness};
        material.textures[scene::TextureSlot::base_color] =
            builder.texture(2, [&](int, int) { return glm::ivec4(texel); });
        return Scene(builder.mesh({level_square(height, 1.0F, builder.add(material))}).build());
    };
    const Scene scene = scene_with(0.5F, 0.0F, 9);
    const RenderSettings usual = courtyard_shot().settings;
    EXPECT_EQ(fingerprint(scene, usual), fingerprint(scene_with(0.5F, 0.0F, 9), usual));

    std::vector prints{fingerprint(scene, usual), fingerprint(scene_with(0.6F, 0.0F, 9), usual),
                       fingerprint(scene_with(0.5F, 0.1F, 9), usual),
                       fingerprint(scene_with(0.5F, 0.0F, 8), usual)};
    const auto with = [&](const std::function<void(RenderSettings&)>& change) {
        RenderSettings settings = usual;
        change(settings);
        return fingerprint(scene, settings);
    };
    prints.push_back(with([](RenderSettings& settings) { settings.camera.eye.x += 1e-9; }));
    prints.push_back(with([](RenderSettings& settings) { settings.environment.sun.reset(); }));
    prints.push_back(with([](RenderSettings& settings) { settings.environment.ground.reset(); }));
    prints.push_back(with([](RenderSettings& settings) { settings.noise = 0.1F; }));
    EXPECT_EQ(std::set(prints.begin(), prints.end()).size(), prints.size());
    EXPECT_EQ(with([](RenderSettings& settings) { settings.first_sample = 7; }), prints.front());
}

TEST_F(Checkpoint, AndEveryImageAreTheSameWhenThePictureIsLargerThanTheBudget) {
    shot.settings.width = 40;
    shot.settings.height = 1700;
    shot.settings.camera.fov_degrees = 100.0;
    shot.settings.noise = 0.03F;
    DeviceOptions options = test_device_options();
    options.budget.bytes = 8'000'000;
    const Device small(options);

    Renderer whole = started(shot);
    whole.render(12);
    whole.save_checkpoint(file);
    ASSERT_GT(std::filesystem::file_size(file), options.budget.bytes);
    Renderer paged = started(shot, small);
    paged.resume(file);

    whole.render(6);
    paged.render(6);
    ASSERT_LT(whole.stats().mean_samples, 18.0);
    ASSERT_GT(whole.stats().mean_samples, 16.0);
    expect_same_bits(paged, whole);
    paged.save_checkpoint(folder.path() / "paged");
    whole.save_checkpoint(file);
    EXPECT_TRUE(contents_of(folder.path() / "paged") == contents_of(file));
}

} // namespace
} // namespace luxel::testing
