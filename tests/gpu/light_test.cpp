#include "gpu/harness.hpp"
#include "gpu/proofs.hpp"
#include "oracle/oracle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace luxel::testing {
namespace {

constexpr std::uint32_t samples = 32;
constexpr std::uint32_t tile_side = 4;

class Formula : public ::testing::TestWithParam<KnownAnswer> {};

TEST_P(Formula, Holds) {
    for_each_tracer([](Renderer& renderer) { EXPECT_TRUE(gives(renderer, GetParam())); });
}

INSTANTIATE_TEST_SUITE_P(, Formula, ::testing::ValuesIn(known_answers()),
                         ::testing::PrintToStringParamName());

// Launches grow as a render goes on, and a driver may end a shader's loops early without a word.
TEST(LongRender, LosesNoSegmentOfAnyPath) {
    const Scene room(WorldBuilder().room(white_lamp).build());
    for_each_tracer([&](Renderer& renderer) {
        for (const auto& [bounces, count] : {std::pair(7U, 256U), std::pair(max_bounces, 2U)}) {
            renderer.set_scene(room, {.width = 32,
                                      .height = 32,
                                      .camera = perspective({0.03, 0.06, 0.09}, {-1, -1, -2}, 100),
                                      .bounces = bounces,
                                      .roulette = false,
                                      .materials = MaterialMode::white});
            renderer.render(count);
            EXPECT_EQ(renderer.stats().rays, std::uint64_t{32} * 32 * count * (bounces + 1));
        }
    });
}

void expect_to_match(const Shot& shot, const Ensemble& expected) {
    for_each_tracer([&](Renderer& renderer) {
        EXPECT_TRUE(same_expectation(render_seeds(renderer, shot, samples), expected, tile_side));
    });
}

void expect_to_match_the_oracle(const Shot& shot) {
    expect_oracles_picture(shot, for_each_tracer, samples);
}

TEST(MatchesTheOracle, Courtyard) {
    for_each_tracer([](Renderer& renderer) { EXPECT_TRUE(matches_the_oracle(renderer)); });
}

TEST(MatchesTheOracle, WithPcgAndNoRoulette) {
    Shot shot = courtyard_shot();
    shot.settings.sampler = Sampler::pcg;
    shot.settings.roulette = false;
    expect_to_match_the_oracle(shot);
}

TEST(MatchesTheOracle, WithDiffuseMaterialsAHardSunAndAnOrthographicCamera) {
    Shot shot = courtyard_shot();
    shot.settings.materials = MaterialMode::diffuse;
    shot.settings.bounces = 2;
    shot.settings.environment.sun.value().radius_degrees = 0.0;
    shot.settings.camera = orthographic({2.0, 3.0, 2.5}, {0.0, 0.2, 0.0}, 1.8);
    expect_to_match_the_oracle(shot);
}

TEST(MatchesTheOracle, FacingAWideSunThatIsPartlySet) {
    Shot shot = courtyard_shot();
    shot.settings.environment.sun = Sun{{-0.9, 0.2, -0.5}, {3.0F, 2.0F, 1.0F}, 35.0};
    expect_to_match_the_oracle(shot);
}

TEST(MatchesTheOracle, InAWhiteRoomWhereRouletteEndsMostPaths) {
    Shot shot{WorldBuilder().room(grey).box({{-5, 4, -5}, {5, 5, 0}}, lamp).build(),
              {.width = 12,
               .height = 12,
               .camera = perspective({0.1, 0.0, 0.4}, {0.0, 0.0, 0.0}, 90.0),
               .bounces = 24}};
    expect_to_match_the_oracle(shot);
    for_each_tracer([&](Renderer& renderer) {
        const auto rays = [&](bool roulette) {
            shot.settings.roulette = roulette;
            renderer.set_scene(Scene(shot.world), shot.settings);
            renderer.render(4);
            return renderer.stats().rays;
        };
        EXPECT_LT(rays(true), rays(false) / 2);
    });
}

TEST(MatchesTheOracle, TenKilometresFromTheOrigin) {
    expect_to_match_the_oracle(courtyard_shot(ten_kilometres));
}

TEST(MatchesTheOracle, InAWorldTenKilometresWide) {
    Shot shot = courtyard_shot(ten_kilometres);
    shot.world = WorldBuilder().courtyard().at(ten_kilometres).courtyard().build();
    // The twin is too far away to matter.
    expect_to_match(shot, oracle_seeds(courtyard_shot(), samples));
}

TEST(MatchesTheOracle, SunSkyAndIndirectLight) {
    Shot shot = courtyard_shot();
    shot.settings.split_light = true;
    std::map<Aov, Ensemble> expected;
    for (RenderSettings settings = shot.settings; settings.seed < seed_count; ++settings.seed) {
        const oracle::Picture picture = oracle::render(*shot.world, settings, samples);
        expected[Aov::sun].push_back(picture.sun);
        expected[Aov::sky].push_back(picture.sky);
        expected[Aov::indirect].push_back(picture.indirect);
    }
    for_each_tracer([&](Renderer& renderer) {
        std::map<Aov, Ensemble> actual;
        renderer.set_scene(Scene(shot.world), shot.settings);
        for (RenderSettings settings = shot.settings; settings.seed < seed_count; ++settings.seed) {
            renderer.set_settings(settings);
            renderer.render(samples);
            for (const auto& [aov, images] : expected) {
                actual[aov].push_back(renderer.aov(aov));
            }
        }
        for (const auto& [aov, images] : expected) {
            EXPECT_TRUE(same_expectation(actual[aov], images, 2 * tile_side))
                << "AOV " << static_cast<int>(aov);
        }
    });
}

TEST(ThePicture, IsTheSameTenKilometresAway) {
    for_each_tracer([](Renderer& renderer) {
        Shot far = courtyard_shot(ten_kilometres);
        far.settings.seed = seed_count;
        EXPECT_TRUE(same_expectation(render_seeds(renderer, far, samples),
                                     render_seeds(renderer, courtyard_shot(), samples), tile_side));
    });
}

/// By more than 3σ.
void expect_brighter(const Shot& bright, const Shot& dim) {
    for_each_tracer([&](Renderer& renderer) {
        const Estimate gain = difference(estimate(render_seeds(renderer, bright, 4), mean_value),
                                         estimate(render_seeds(renderer, dim, 4), mean_value));
        EXPECT_GT(gain.mean, 3.0 * gain.standard_error);
    });
}

TEST(ThePicture, AnswersToTheSun) {
    Shot shot = courtyard_shot();
    shot.settings.environment.sky = uniform_sky(glm::vec3(0.2F));
    Shot behind_the_walls = shot;
    behind_the_walls.settings.environment.sun.value().direction = {-0.7, 0.9, -0.3};
    Shot sunless = shot;
    sunless.settings.environment.sun.reset();
    expect_brighter(shot, behind_the_walls);
    expect_brighter(behind_the_walls, sunless);
}

TEST(ThePicture, AnswersToTheBounceLimit) {
    const auto with_bounces = [](std::uint32_t bounces) {
        Shot shot = courtyard_shot();
        shot.settings.bounces = bounces;
        return shot;
    };
    expect_brighter(with_bounces(1), with_bounces(0));
    expect_brighter(with_bounces(2), with_bounces(1));
    expect_brighter(with_bounces(8), with_bounces(2));
}

} // namespace
} // namespace luxel::testing
