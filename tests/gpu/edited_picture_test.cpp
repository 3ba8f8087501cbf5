#include "gpu/agreement_checks.hpp"
#include "gpu/probe.hpp"
#include "gpu/proofs.hpp"
#include "luxel/error.hpp"
#include "render/guides.hpp"
#include "scene/editing.hpp"
#include "support/agreement.hpp"
#include "support/random_edits.hpp"
#include "support/scene_builder.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <optional>

// What rays meet after edits.
namespace luxel::testing {
namespace {

using render::Stage;

constexpr CellBox everywhere{glm::ivec3(-100'000), glm::ivec3(100'000)};

std::vector<PixelSurface> surfaces_on(gpu::Device& device, const Stage& stage) {
    std::vector<PixelSurface> surfaces;
    render::trace_guides(device, stage, [&](const PixelSurface& one) { surfaces.push_back(one); });
    return surfaces;
}

void expect_shows(gpu::Device& device, const Stage& stage, const Referee& referee) {
    const Agreement agreement = referee.judge(surfaces_on(device, stage));
    EXPECT_EQ(agreement.faults, 0U) << agreement.examples;
}

/// One shot after another, each of the same world.
struct Story {
    Story& then(const Edit& edit) {
        shots.push_back({scene::edited(*shots.back().world, edit), shots.back().settings});
        return *this;
    }
    Story& from(const Camera& camera) {
        shots.back().settings.camera = camera;
        return *this;
    }
    Story& back_to(std::size_t shot) {
        shots.push_back(shots[shot]);
        return *this;
    }

    std::vector<Shot> shots;
};

/// Every tracer agrees with the oracle on every shot, and builds its scene this often.
void expect_agreement_throughout(const Story& story, int builds) {
    std::vector<Referee> referees(story.shots.begin(), story.shots.end());
    for (TracerSettings tracer : every_tracer()) {
        tracer.region = tracer.tracer == Tracer::ray_query ? Region::bricks_2x2x2 : Region::chunk;
        std::optional<Stage> stage;
        int built = 0;
        for (std::size_t index = 0; index < story.shots.size(); ++index) {
            SCOPED_TRACE(fmt::format("{}, shot {}", name_of(tracer), index));
            const auto& [world, settings] = story.shots[index];
            const Stage next(probe_device(), world, tracer, settings, stage ? &*stage : nullptr);
            built += !stage || &stage->scene() != &next.scene() ? 1 : 0;
            stage = next;
            expect_shows(probe_device(), *stage, referees[index]);
        }
        EXPECT_EQ(built, builds) << name_of(tracer);
    }
}

const Camera overview = perspective({1.9, 2.3, 3.1}, {0.0, 0.2, 0.0}, 65.0);

TEST(EditedPicture, ALoneGridAgreesWithTheOracle) {
    Story story{{{WorldBuilder().courtyard().build(), square_view(57, overview)}}};
    RandomEdits edits({{-18, -3, -18}, {17, 12, 15}}, white_lamp);
    for (int round = 0; round < 5; ++round) {
        story.then(edits.next(12, 14));
    }
    story.back_to(2)
        .then(Edit().fill(0, {{-70, -20, -60}, {-20, 3, -55}}, blue))
        .then(Edit().erase(0, everywhere))
        .then(Edit().fill(0, {{-3, 0, -3}, {5, 9, 2}}, red))
        .then(Edit().fill(0, {{1400, 0, 0}, {1410, 5, 9}}, green))
        .from(perspective({141.7, 1.3, 1.9}, {139.0, 0.0, 0.0}, 60.0))
        .then(Edit().erase(0, {{1403, 2, 2}, {1411, 9, 7}}))
        .back_to(0);
    expect_agreement_throughout(story, 1);
}

TEST(EditedPicture, MovedAndEditedInstancesAgreeWithTheOracle) {
    const glm::dvec3 cell(0.06);
    const glm::dvec3 small(0.25);
    const auto world =
        SceneBuilder()
            .grid(WorldBuilder().courtyard(), {pose({-0.7, 0, 0}, cell), pose({0.8, 0, 0}, cell)})
            .mesh({cube(1, red)}, {pose({0, 1, -1}, small), pose({1, 1, -1}, small, 30.0)})
            .mesh({ball(3, green)}, {pose({-1, 1, 1}, small)})
            .mesh({level_square(-0.4F, 3.0F, grey)})
            .build();
    const auto to = [](const glm::dmat4& transform) { return glm::dmat4x3(transform); };
    Story story{{{world, square_view(57, overview)}}};
    story.then(Edit().fill(1, {{-12, 2, -2}, {3, 20, 4}}, blue))
        .then(Edit().place(0, to(pose({-0.5, 0.4, 0.6}, {0.05, 0.07, -0.05}, 40.0))))
        .then(Edit()
                  .place(2, to(pose({0.2, 0.6, 1.2}, small, 70.0)))
                  .erase(0, {{0, -9, -9}, {9, 9, 9}}))
        // This one is baked, until it first moves.
        .then(Edit().place(4, to(pose({0.9, 0.9, 1.0}, small))))
        .then(Edit().place(4, to(pose({0.1, 1.3, 0.4}, -small, 10.0))))
        .then(Edit().erase(1, everywhere))
        .back_to(0);
    expect_agreement_throughout(story, 2);
}

TEST(EditedPicture, ALoneGridMayTurnAndGainGlass) {
    SceneBuilder builder;
    const scene::MaterialId pane = builder.add(glass(1.5F));
    Story story{{{builder.grid(WorldBuilder().courtyard()).build(), square_view(57, overview)}}};
    story.then(Edit()
                   .fill(0, {{-4, 1, 2}, {9, 9, 11}}, pane)
                   .place(0, glm::dmat4x3(pose({0.1, 0, 0}, glm::dvec3(0.1), 25.0))));
    expect_agreement_throughout(story, 1);
}

TEST(EditedPicture, LightFollowsLampsThatComeGoAndMove) {
    WorldBuilder room;
    room.room(grey).box({{-4, 3, -4}, {4, 4, 4}}, lamp).box({{900, 0, 0}, {901, 1, 1}}, grey);
    const auto world =
        SceneBuilder()
            .grid(room)
            .mesh({cube(1, white_lamp)}, {pose({0.2, -0.2, 0.0}, glm::dvec3(0.03)),
                                          pose({-0.3, -0.3, -0.3}, glm::dvec3(0.02))})
            .build();
    RenderSettings settings = square_view(16, perspective({0.31, 0.02, 0.33}, {0, -0.2, 0}, 80.0));
    settings.environment.sky = uniform_sky(glm::vec3(0.0F));
    settings.bounces = 1;
    Story story{{{world, settings}}};
    // The lights are first measured from far away.
    story.from(perspective({89.0, 0.5, 0.0}, {0, 0, 0}, 80.0))
        .then(Edit().erase(0, {{-4, 3, -4}, {-2, 4, 4}}))
        .from(settings.camera)
        .then(Edit().fill(0, {{-3, -4, 0}, {-1, -2, 2}}, white_lamp))
        .then(Edit().paint(0, {{1, 3, 1}, {4, 4, 4}}, grey).set(0, {0, -3, -3}, lamp))
        .then(Edit().place(1, glm::dmat4x3(pose({0.0, -0.1, -0.1}, glm::dvec3(-0.04), 20.0))));
    const Ensemble expected = oracle_seeds(story.shots.back(), 32);
    for_each_affordable_tracer([&](Renderer& renderer) {
        for (const auto& [version, view] : story.shots) {
            renderer.set_scene(Scene(version), view);
        }
        const Ensemble found = over_seeds(
            0, [&](std::uint32_t seed) { return render_seed(renderer, settings, seed, 32); });
        EXPECT_TRUE(same_expectation(found, expected, 4));
    });
}

TEST(EditedPicture, ARefusalLeavesTheOldSnapshotAndTheRetryWorks) {
    DeviceOptions options = test_device_options();
    options.budget.bytes = 64'000'000;
    gpu::Device device(options);
    Story story{{{WorldBuilder().courtyard().build(), square_view(41, overview)}}};
    story.then(Edit().set(0, {3, 6, 3}, red))
        .then(RandomEdits({{-40, -3, -40}, {17, 12, 15}}, white_lamp).next(60, 9));
    const std::vector<Referee> referees(story.shots.begin(), story.shots.end());
    const RenderSettings& view = story.shots.front().settings;

    for (const TracerSettings& tracer : every_tracer()) {
        SCOPED_TRACE(name_of(tracer));
        std::optional<Stage> stage(std::in_place, device, story.shots[0].world, tracer, view,
                                   nullptr);
        int refusals = 0;
        for (std::size_t shot = 1; shot < story.shots.size(); ++shot) {
            // Each try has more room, and so is refused at a later step.
            for (std::uint64_t room = 4096;
                 stage->scene().shared_snapshot() != story.shots[shot].world; room *= 2) {
                device.wait_idle();
                try {
                    const gpu::Buffer ballast =
                        device.create_buffer(device.ledger().headroom() - room, {"ballast"});
                    stage = Stage(device, story.shots[shot].world, tracer, view, &*stage);
                } catch (const BudgetError&) {
                    ++refusals;
                    const bool is_shown =
                        stage->scene().shared_snapshot() == story.shots[shot].world;
                    stage = Stage(device, stage->scene().shared_snapshot(), tracer, view, &*stage);
                    expect_shows(device, *stage, referees[is_shown ? shot : shot - 1]);
                }
            }
            expect_shows(device, *stage, referees[shot]);
        }
        EXPECT_GE(refusals, 4);
    }
}

} // namespace
} // namespace luxel::testing
