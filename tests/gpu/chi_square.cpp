#include "gpu/chi_square.hpp"

#include <fmt/core.h>
#include <glm/gtc/bitfield.hpp>

#include <algorithm>
#include <numbers>
#include <utility>

namespace luxel::testing {
namespace {

constexpr double pi = std::numbers::pi;
constexpr std::size_t sample_count = 1U << 18U;
constexpr double pooled_cells = 128.0;
constexpr double false_alarms = 0.001;

/// The sphere's azimuth and polar angle are each cut into 2^levels steps.
constexpr unsigned levels = 22;
constexpr unsigned least_level = 4;
/// A patch is integrated from this many points a side, and cut until it holds few samples. Then no
/// edge or peak can make an error that shows in a pooled cell.
constexpr unsigned patch_points = 3;
constexpr double most_patch_samples = 24.0;

/// A square of a quadtree over those steps: a run of their Morton codes.
struct Patch {
    std::uint64_t first = 0;
    unsigned level = 0;
    glm::dvec2 corner{0.0};
    double expected = 0.0;

    [[nodiscard]] std::uint64_t length() const {
        return std::uint64_t{1} << (2 * (levels - level));
    }
    [[nodiscard]] double side() const { return std::ldexp(1.0, -static_cast<int>(level)); }

    [[nodiscard]] Patch quarter(unsigned which) const {
        return {first + (which * (length() / 4)), level + 1,
                corner + (glm::dvec2(which % 2, which >> 1U) * (side() / 2.0))};
    }

    [[nodiscard]] double count_in(std::span<const std::uint64_t> codes) const {
        return static_cast<double>(std::ranges::lower_bound(codes, first + length()) -
                                   std::ranges::lower_bound(codes, first));
    }
};

std::uint64_t morton_code(const glm::dvec3& direction) {
    const glm::dvec2 place(0.5 + (std::atan2(direction.z, direction.x) / (2.0 * pi)),
                           std::atan2(std::hypot(direction.x, direction.z), direction.y) / pi);
    const glm::uvec2 steps = glm::min(glm::uvec2(place * double{1U << levels}), (1U << levels) - 1);
    return glm::bitfieldInterleave(steps.x, steps.y);
}

bool is_found_by_evaluate(const ProbeAnswer& sample) {
    return sample.pdf > 0.0F && sample.color != glm::vec3(0.0F);
}

/// Sorted.
std::vector<std::uint64_t> sample_codes(const Subject& subject, std::uint32_t seed) {
    std::vector<std::uint64_t> codes;
    for (const ProbeAnswer& sample : subject.draw(sample_count, seed)) {
        if (is_found_by_evaluate(sample)) {
            codes.push_back(morton_code(sample.direction));
        }
    }
    std::ranges::sort(codes);
    return codes;
}

void cut_up(const Patch& patch, std::span<const std::uint64_t> pilot, std::vector<Patch>& patches) {
    if (patch.level < least_level ||
        (patch.level < levels && patch.count_in(pilot) > most_patch_samples)) {
        for (unsigned which = 0; which < 4; ++which) {
            cut_up(patch.quarter(which), pilot, patches);
        }
    } else {
        patches.push_back(patch);
    }
}

void integrate(const Subject& subject, std::span<Patch> patches) {
    constexpr unsigned points = patch_points * patch_points;
    std::vector<ProbeQuery> queries;
    std::vector<double> solid_angles;
    for (const Patch& patch : patches) {
        for (unsigned point = 0; point < points; ++point) {
            // A lattice with no two points in a row or a column, for edges that follow those.
            const glm::dvec2 within =
                (glm::dvec2(point, point * (patch_points + 1) % points) + 0.5) / double{points};
            const glm::dvec2 place = patch.corner + (within * patch.side());
            const double azimuth = 2.0 * pi * (place.x - 0.5);
            const double sine = std::sin(pi * place.y);
            queries.push_back({glm::dvec3(sine * std::cos(azimuth), std::cos(pi * place.y),
                                          sine * std::sin(azimuth))});
            solid_angles.push_back(2.0 * pi * pi * sine * patch.side() * patch.side() / points);
        }
    }
    const std::vector<ProbeAnswer> answers = subject.evaluate(queries);
    for (std::size_t index = 0; index < answers.size(); ++index) {
        if (is_found_by_evaluate(answers[index])) {
            patches[index / points].expected +=
                sample_count * solid_angles[index] * answers[index].pdf;
        }
    }
}

/// In Morton order. The `pilot` samples show where the peaks are, and are not the ones tested.
std::vector<Patch> integrated_patches(const Subject& subject,
                                      std::span<const std::uint64_t> pilot) {
    std::vector<Patch> done;
    std::vector<Patch> pending;
    cut_up({}, pilot, pending);
    while (!pending.empty()) {
        integrate(subject, pending);
        for (const Patch& patch : std::exchange(pending, {})) {
            const double seen = patch.count_in(pilot);
            // Where the two are far apart, the points have met an edge.
            const bool is_doubtful = std::abs(patch.expected - seen) >
                                     1.0 + (2.5 * std::sqrt(std::min(patch.expected, seen)));
            if (is_doubtful && patch.level < levels) {
                for (unsigned which = 0; which < 4; ++which) {
                    pending.push_back(patch.quarter(which));
                }
            } else {
                done.push_back(patch);
            }
        }
    }
    std::ranges::sort(done, {}, &Patch::first);
    return done;
}

/// The chance of a greater statistic, after Wilson and Hilferty (1931).
double chi_square_tail(double statistic, double degrees_of_freedom) {
    const double variance = 2.0 / (9.0 * degrees_of_freedom);
    return 0.5 * std::erfc((std::cbrt(statistic / degrees_of_freedom) - 1.0 + variance) /
                           std::sqrt(2.0 * variance));
}

bool is_near(float value, float wanted) {
    return std::abs(value - wanted) <= (0.01F * wanted) + 1e-30F;
}

} // namespace

::testing::AssertionResult frequencies_match(std::span<const Tally> cells, std::size_t samples,
                                             std::size_t tests) {
    Tally total;
    for (const Tally& cell : cells) {
        total = {total.expected + cell.expected, total.observed + cell.observed};
    }
    const double least_expected = std::max(20.0, total.expected / pooled_cells);
    std::vector<Tally> pools(1);
    double rest = total.expected;
    for (const Tally& cell : cells) {
        if (pools.back().expected >= least_expected && rest >= least_expected) {
            pools.emplace_back();
        }
        pools.back().expected += cell.expected;
        pools.back().observed += cell.observed;
        rest -= cell.expected;
    }
    double statistic = 0.0;
    for (const Tally& pool : pools) {
        statistic += std::pow(pool.observed - pool.expected, 2.0) / pool.expected;
    }
    // Draws that fall in no cell leave the total free, so every pool counts as a degree of freedom.
    const double tail = chi_square_tail(statistic, static_cast<double>(pools.size()));
    const double level = 1.0 - std::pow(1.0 - false_alarms, 1.0 / static_cast<double>(tests));
    // Pearson's test is slow to notice a PDF that is off by one factor everywhere.
    const double missing = std::max(0.0, 1.0 - (total.expected / static_cast<double>(samples)));
    const double slack = (5.0 * std::sqrt(total.expected * missing)) + (0.003 * total.expected);
    return ::testing::AssertionResult(tail > level &&
                                      std::abs(total.observed - total.expected) < slack)
           << fmt::format("chi-square is {:.1f} over {} cells (p = {:.2g}); {} samples where "
                          "{:.0f} are expected",
                          statistic, pools.size(), tail, total.observed, total.expected);
}

::testing::AssertionResult samples_follow_pdf(const Subject& subject, std::size_t tests) {
    const std::vector<std::uint64_t> codes = sample_codes(subject, 1);
    std::vector<Tally> cells;
    for (const Patch& patch : integrated_patches(subject, sample_codes(subject, 2))) {
        cells.push_back({patch.expected, patch.count_in(codes)});
    }
    return frequencies_match(cells, sample_count, tests);
}

::testing::AssertionResult weights_are_value_over_pdf(const Subject& subject) {
    std::vector<ProbeAnswer> samples = subject.draw(sample_count / 16);
    for (const ProbeAnswer& sample : samples) {
        const glm::vec4 numbers(sample.color, sample.pdf);
        const bool is_unit = std::abs(glm::length(sample.direction) - 1.0F) < 1e-3F;
        if (!glm::all(glm::greaterThanEqual(numbers, glm::vec4(0.0F))) ||
            glm::any(glm::isinf(numbers)) || (sample.color != glm::vec3(0.0F) && !is_unit)) {
            return ::testing::AssertionFailure()
                   << "a sample is negative, not finite or not of unit length";
        }
    }
    std::erase_if(samples, std::not_fn(is_found_by_evaluate));
    if (samples.empty()) {
        return ::testing::AssertionFailure() << "no sample has a PDF";
    }
    std::vector<ProbeQuery> queries;
    for (const ProbeAnswer& sample : samples) {
        queries.push_back({sample.direction});
    }
    const std::vector<ProbeAnswer> values = subject.evaluate(queries);
    std::size_t differing = 0;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const glm::vec3 value = samples[index].color * samples[index].pdf;
        const ProbeAnswer& wanted = values[index];
        const bool agrees = is_near(samples[index].pdf, wanted.pdf) &&
                            is_near(value.r, wanted.color.r) && is_near(value.g, wanted.color.g) &&
                            is_near(value.b, wanted.color.b);
        differing += agrees ? 0 : 1;
    }
    return ::testing::AssertionResult(differing * 1000 <= samples.size())
           << differing << " of " << samples.size() << " samples differ from their evaluation";
}

} // namespace luxel::testing
