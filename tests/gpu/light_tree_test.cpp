#include "gpu/chi_square.hpp"
#include "gpu/emitter_sets.hpp"
#include "shade/light_bounds.hpp"
#include "support/statistics.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>
#include <utility>

namespace luxel::testing {
namespace {

constexpr std::size_t many = 100'000;
constexpr std::size_t sample_count = 1U << 17U;
constexpr float pi = std::numbers::pi_v<float>;
const glm::vec3 up(0.0F, 1.0F, 0.0F);

/// Of the green channel.
Estimate sampled_irradiance(const Subject& subject, const glm::vec3& normal) {
    std::vector<double> values;
    for (const ProbeAnswer& sample : subject.draw(sample_count)) {
        values.push_back(sample.color.g * std::max(0.0F, glm::dot(sample.direction, normal)));
    }
    return estimate(values);
}

TEST(LightTree, DirectionsFollowThePdf) {
    const std::vector<Emitter> areas = ring_of_areas();
    std::vector<Emitter> mixed = areas;
    mixed.push_back({.shape = Emitter::Shape::point,
                     .position = {1.0F, 2.0F, 0.0F},
                     .emission = glm::vec3(0.2F)});
    const std::array sun{shade::DirectionalLight{.irradiance = glm::vec3(1.0F)}};
    const std::array subjects{
        TreeBench(areas).subject({}, areas.size()),
        TreeBench(areas).subject({.normal = {0.6F, 0.0F, 0.8F}}, areas.size()),
        TreeBench(mixed, sun).subject({.normal = up}, areas.size()),
        TreeBench({areas.front()}).subject({}, 1)};
    for (const Subject& subject : subjects) {
        EXPECT_TRUE(samples_follow_pdf(subject, subjects.size()));
        EXPECT_TRUE(weights_are_value_over_pdf(subject));
    }
}

/// Each emitter's chance, as the PDF of a ray that meets it implies, against how often it is
/// picked.
std::vector<Tally> pick_tallies(std::span<const Emitter> emitters, const TreeBench& bench,
                                const Receiver& receiver) {
    std::vector<ProbeQuery> queries;
    std::vector<double> solid_angles;
    for (const Emitter& emitter : emitters) {
        const glm::vec3 offset =
            emitter.position + ((emitter.edge1 + emitter.edge2) / 3.0F) - receiver.position;
        queries.push_back({glm::normalize(offset), static_cast<std::uint32_t>(queries.size())});
        const glm::vec3 front = glm::normalize(glm::cross(emitter.edge1, emitter.edge2));
        solid_angles.push_back(shade::area_of(emitter) *
                               std::abs(glm::dot(front, queries.back().input)) /
                               glm::dot(offset, offset));
    }
    const Subject subject = bench.subject(receiver, 1);
    std::vector<Tally> tallies;
    for (const ProbeAnswer& answer : subject.evaluate(queries)) {
        const std::size_t index = tallies.size();
        tallies.push_back({.expected = 4 * sample_count * answer.pdf * solid_angles[index]});
    }
    for (const ProbeAnswer& sample : subject.draw(4 * sample_count)) {
        tallies.at(sample.tag).observed += sample.pdf > 0.0F ? 1.0 : 0.0;
    }
    // Rare emitters are then pooled with each other, where too few random bits would show.
    std::ranges::stable_sort(tallies, {}, &Tally::expected);
    return tallies;
}

TEST(LightTree, PicksAmongManyEmittersAsThePdfSays) {
    for (const auto& emitters : {city_windows(many), scattered_triangles(many)}) {
        const Receiver receiver{{57.0F, 0.0F, 46.0F}, up};
        EXPECT_TRUE(frequencies_match(pick_tallies(emitters, TreeBench(emitters), receiver),
                                      4 * sample_count, 2));
    }
}

/// In ever smaller batches, each with some bright decoys that the next step removes.
void fill_by_amendments(shade::PackedLightTree& tree, std::span<const Emitter> rest) {
    std::vector<std::uint64_t> decoys;
    while (!rest.empty()) {
        const auto batch = rest.first(1 + (rest.size() * 3 / 5));
        rest = rest.subspan(batch.size());
        std::vector<Emitter> added(batch.begin(), batch.end());
        const std::vector<std::uint64_t> removed = std::exchange(decoys, {});
        for (Emitter decoy : batch.first(batch.size() / 8)) {
            decoy.emission *= 50.0F;
            decoy.surface |= std::uint64_t{1} << 63U;
            decoys.push_back(added.emplace_back(decoy).surface);
        }
        tree.amend(removed, added);
    }
    tree.amend(decoys, {});
    EXPECT_GT(std::ranges::count(tree.emitters.values(), glm::vec3(0.0F),
                                 &shared::PackedEmitter::emission),
              100);
}

TEST(LightTree, AnAmendedTreePicksAsItsPdfSaysAndLightsAsBruteForceDoes) {
    const std::vector<Emitter> emitters = scattered_triangles(5000);
    const TreeBench bench(emitters, {}, fill_by_amendments);
    const Receiver receiver{{57.0F, 0.0F, 46.0F}, up};
    EXPECT_TRUE(frequencies_match(pick_tallies(emitters, bench, receiver), 4 * sample_count, 1));
    double exact = 0.0;
    for (const Emitter& emitter : emitters) {
        exact += exact_irradiance(emitter, receiver);
    }
    const Estimate found = sampled_irradiance(bench.subject(receiver), up);
    EXPECT_NEAR(found.mean, exact, 4.0 * found.standard_error);
    const Estimate anew = sampled_irradiance(TreeBench(emitters).subject(receiver), up);
    fmt::print("Noise: {:.2f} times that of a tree that is built at once\n",
               found.standard_error / anew.standard_error);
    EXPECT_LT(found.standard_error, 2.0 * anew.standard_error);
}

/// Also that the variance is at most `share` of that of picking by power.
void expect_exact_irradiance(const std::vector<Emitter>& emitters,
                             std::span<const Receiver> receivers, double share) {
    const TreeBench bench(emitters);
    const auto power = [](const Emitter& emitter) {
        return shade::area_of(emitter) * emitter.emission.g * (emitter.two_sided ? 2.0 : 1.0);
    };
    double total_power = 0.0;
    for (const Emitter& emitter : emitters) {
        total_power += power(emitter);
    }
    for (const Receiver& receiver : receivers) {
        double exact = 0.0;
        double mean_square = 0.0;
        for (const Emitter& emitter : emitters) {
            const double irradiance = exact_irradiance(emitter, receiver);
            exact += irradiance;
            mean_square += irradiance * irradiance * total_power / power(emitter);
        }
        const Estimate found = sampled_irradiance(bench.subject(receiver), receiver.normal);
        EXPECT_NEAR(found.mean, exact, 4.0 * found.standard_error);
        // Picking by power is even let off the variance of the point within an emitter.
        const double by_power = (mean_square / (exact * exact)) - 1.0;
        const double by_tree = std::pow(found.standard_error / exact, 2.0) * sample_count;
        EXPECT_LT(by_tree, share * by_power);
        fmt::print("Relative variance: {:.2f} by the tree, {:.0f} by power\n", by_tree, by_power);
    }
}

TEST(LightTree, LightsACityAsBruteForceDoes) {
    // In a street, beside a tower, on a wall in the plane of its windows, and under an eave.
    const std::array<Receiver, 4> receivers{{{{57.0F, 0.0F, 46.0F}, up},
                                             {{104.5F, 0.0F, 102.0F}, up},
                                             {{34.0F, 5.0F, 151.0F}, {1.0F, 0.0F, 0.0F}},
                                             {{125.0F, 12.0F, 62.0F}, -up}}};
    expect_exact_irradiance(city_windows(many), receivers, 0.1);
}

TEST(LightTree, LightsUnderScatteredTrianglesAsBruteForceDoes) {
    const std::array<Receiver, 3> receivers{{{{57.0F, 0.0F, 46.0F}, up},
                                             {{20.0F, 5.0F, 70.0F}, {0.6F, 0.0F, 0.8F}},
                                             {{81.0F, 8.0F, 33.0F}, {0.0F, -0.8F, 0.6F}}}};
    expect_exact_irradiance(scattered_triangles(many), receivers, 0.1);
}

TEST(LightTree, PunctualLightsFollowTheirLaws) {
    const auto spot = [](const glm::vec3& position) {
        return Emitter{.shape = Emitter::Shape::spot,
                       .position = position,
                       .emission = glm::vec3(100.0F),
                       .inner_angle = std::acos(0.9F),
                       .outer_angle = std::acos(0.7F)};
    };
    // Inside the inner cone, half way up the ramp, and outside the cone.
    const std::vector<Emitter> lamps{{.shape = Emitter::Shape::point,
                                      .position = {0.0F, 3.0F, 4.0F},
                                      .emission = glm::vec3(50.0F)},
                                     spot({0.0F, 10.0F, 0.0F}),
                                     spot({3.0F, 4.0F, 0.0F}),
                                     spot({-4.0F, 3.0F, 0.0F})};
    const double from_lamps = (50.0 * 0.6 / 25.0) + 1.0 + (100.0 * 0.25 * 0.8 / 25.0);
    const std::array<shade::DirectionalLight, 3> suns{
        {{-up, glm::vec3(2.0F)}, {-up, glm::vec3(0.0F)}, {{0.8F, -0.6F, 0.0F}, glm::vec3(5.0F)}}};
    const auto expect_irradiance = [](const TreeBench& bench, double exact) {
        const Estimate found = sampled_irradiance(bench.subject({.normal = up}), up);
        EXPECT_NEAR(found.mean, exact, (4.0 * found.standard_error) + 1e-5);
        EXPECT_LT(found.standard_error, 0.005 * exact);
    };
    expect_irradiance(TreeBench(lamps), from_lamps);
    expect_irradiance(TreeBench({lamps[2]}), 0.8);
    expect_irradiance(TreeBench({}, suns), 5.0);
    expect_irradiance(TreeBench(lamps, suns), from_lamps + 5.0);
}

TEST(LightTree, ReceiversThatTouchEmittersGetTheRightLightUnderMis) {
    const auto square = [](const glm::vec3& corner, const glm::vec3& edge1,
                           const glm::vec3& edge2) {
        return Emitter{
            .position = corner, .emission = glm::vec3(1.0F), .edge1 = edge1, .edge2 = edge2};
    };
    // The floor under the receiver, a wall that all but touches it, and a lamp at that very point.
    const std::vector<Emitter> emitters{
        square({-1.0F, 0.0F, -1.0F}, {0.0F, 0.0F, 2.0F}, {2.0F, 0.0F, 0.0F}),
        square({-0.01F, 0.0F, -1.0F}, {0.0F, 1.0F, 0.0F}, {0.0F, 0.0F, 2.0F}),
        {.shape = Emitter::Shape::point, .emission = glm::vec3(1.0F)}};
    const Receiver receiver{.normal = up};
    const Subject subject = TreeBench(emitters).subject(receiver, 2);
    std::vector<double> values;
    std::vector<ProbeQuery> scattered;
    for (const ProbeAnswer& sample : subject.draw(sample_count)) {
        const float cosine = std::max(sample.direction.y, 0.0F);
        values.push_back(sample.color.g * cosine *
                         (sample.pdf > 0.0F ? sample.pdf / (sample.pdf + (cosine / pi)) : 1.0F));
        // A spiral whose density is the cosine.
        const double area = (static_cast<double>(scattered.size()) + 0.5) / sample_count;
        const double angle =
            2.0 * std::numbers::pi * std::numbers::phi * static_cast<double>(scattered.size());
        scattered.push_back({glm::dvec3(std::sqrt(area) * std::cos(angle), std::sqrt(1.0 - area),
                                        std::sqrt(area) * std::sin(angle))});
    }
    const Estimate from_light = estimate(values);
    double total = from_light.mean;
    for (const ProbeAnswer& hit : subject.evaluate(scattered)) {
        total += hit.color.g * hit.direction.y / (hit.pdf + (hit.direction.y / pi)) / sample_count;
    }
    EXPECT_NEAR(total, exact_irradiance(emitters[1], receiver),
                (4.0 * from_light.standard_error) + 1e-3);
}

TEST(LightTree, LeavesOutWhatGivesNoLight) {
    const Emitter lit = ring_of_areas().front();
    Emitter dark = lit;
    dark.emission = glm::vec3(0.0F);
    Emitter degenerate = lit;
    degenerate.edge2 = glm::vec3(0.0F);
    EXPECT_EQ(TreeBench({dark, degenerate}).subject({}).draw(1).front().color, glm::vec3(0.0F));

    const Subject subject = TreeBench({dark, degenerate, lit, lit}).subject({}, 1);
    const glm::vec3 direction = subject.draw(1).front().direction;
    const auto answers =
        subject.evaluate(std::array{ProbeQuery{direction, 0}, ProbeQuery{direction, 2}});
    EXPECT_EQ(answers[0].pdf, 0.0F);
    EXPECT_GT(answers[1].pdf, 0.0F);
}

} // namespace
} // namespace luxel::testing
