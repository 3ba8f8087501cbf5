#include "gpu/agreement_checks.hpp"
#include "scene/editing.hpp"
#include "support/random_edits.hpp"
#include "support/scene_builder.hpp"

#include <gtest/gtest.h>

#include <random>

namespace luxel::testing {
namespace {

/// Seeded worlds within about 3 m of the origin, seen from seeded places in and around them.
class RandomRays : public ::testing::Test {
protected:
    double between(double least, double most) {
        return std::uniform_real_distribution(least, most)(random);
    }
    glm::dvec3 point(double reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }
    std::vector<glm::dmat4> poses(double size) {
        std::vector<glm::dmat4> all(5);
        for (glm::dmat4& each : all) {
            const glm::dvec3 scale = size * (1.0 + point(0.6));
            const glm::dvec3 position = point(2.0);
            each = pose(position, scale, between(0.0, 360.0));
        }
        return all;
    }
    /// In half of them the rays share an origin, and in the others a direction.
    Views views() {
        Views all;
        for (int view = 0; view < 12; ++view) {
            const glm::dvec3 eye = point(4.0);
            const glm::dvec3 target = point(1.0);
            all.push_back(square_view(24, view < 6 ? perspective(eye, target, 100.0)
                                                   : orthographic(eye, target, 5.0)));
        }
        return all;
    }

    std::mt19937 random{5};
};

TEST_F(RandomRays, MeetWhatTheOracleMeetsInAnEditedGrid) {
    RandomEdits edits({glm::ivec3(-30), glm::ivec3(30)}, blue);
    const SharedSnapshot world =
        WorldBuilder().noise({glm::ivec3(-20), glm::ivec3(20)}, 0.02).build();
    expect_agreement(scene::edited(*world, edits.next(100, 16)), views(), every_tracer());
}

TEST_F(RandomRays, MeetWhatTheOracleMeetsAmongInstances) {
    SceneBuilder builder;
    builder.grid(WorldBuilder().noise({glm::ivec3(-6), glm::ivec3(6)}, 0.15), poses(0.1));
    builder.mesh({level_square(-0.3F, 3.0F, green)}).mesh({ball(3, red)}, poses(0.6));
    expect_agreement(builder.build(), views(), every_tracer());
}

} // namespace
} // namespace luxel::testing
