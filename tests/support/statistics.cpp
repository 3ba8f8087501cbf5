#include "support/statistics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <stdexcept>

namespace luxel::testing {
namespace {

constexpr double float_rounding = 0x1p-17;
constexpr double false_alarm_rate = 1e-3;

double square(double value) {
    return value * value;
}

struct Tile {
    std::uint32_t left = 0;
    std::uint32_t top = 0;
    std::uint32_t side = 0;
    std::uint32_t channel = 0;

    [[nodiscard]] double mean(const Image& image) const {
        double sum = 0.0;
        double count = 0.0;
        for (std::uint32_t y = top; y < std::min(top + side, image.height); ++y) {
            for (std::uint32_t x = left; x < std::min(left + side, image.width); ++x) {
                sum += image.at(x, y, channel);
                count += 1.0;
            }
        }
        return sum / count;
    }
};

std::vector<Tile> tiles_of(const Image& image, std::uint32_t side) {
    std::vector<Tile> tiles;
    for (std::uint32_t top = 0; top < image.height; top += side) {
        for (std::uint32_t left = 0; left < image.width; left += side) {
            for (std::uint32_t channel = 0; channel < image.channels; ++channel) {
                tiles.push_back({left, top, side, channel});
            }
        }
    }
    return tiles;
}

/// One statistic on both sides of a test.
struct Contrast {
    Contrast(const Ensemble& first_images, const Ensemble& second_images,
             const std::function<double(const Image&)>& statistic)
        : first(estimate(first_images, statistic)), second(estimate(second_images, statistic)),
          gap(difference(first, second)) {}

    /// NaN if an image holds a value that is not finite.
    [[nodiscard]] double sigmas() const {
        return gap.mean == 0.0 ? 0.0 : std::abs(gap.mean) / gap.standard_error;
    }
    [[nodiscard]] std::string text() const {
        return fmt::format("{:.7g} against {:.7g}, {:.1f} sigma apart", first.mean, second.mean,
                           sigmas());
    }

    Estimate first;
    Estimate second;
    Estimate gap;
};

} // namespace

Ensemble over_seeds(std::uint32_t first_seed, const std::function<Image(std::uint32_t)>& render) {
    Ensemble images;
    for (std::uint32_t index = 0; index < seed_count; ++index) {
        images.push_back(render(first_seed + index));
    }
    return images;
}

Estimate estimate(std::span<const double> values) {
    if (values.size() < seed_count) {
        throw std::invalid_argument("too few seeds to estimate a variance");
    }
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double scatter = 0.0;
    for (const double value : values) {
        scatter += square(value - mean);
    }
    return {mean, std::sqrt(scatter / (count - 1.0) / count), count - 1.0};
}

Estimate estimate(const Ensemble& images, const std::function<double(const Image&)>& statistic) {
    std::vector<double> values(images.size());
    std::ranges::transform(images, values.begin(), statistic);
    return estimate(values);
}

Estimate difference(const Estimate& first, const Estimate& second) {
    const double first_variance = square(first.standard_error);
    const double second_variance = square(second.standard_error);
    const double variance = first_variance + second_variance;
    const double freedom =
        variance == 0.0 ? first.degrees_of_freedom + second.degrees_of_freedom
                        : 1.0 / ((square(first_variance / variance) / first.degrees_of_freedom) +
                                 (square(second_variance / variance) / second.degrees_of_freedom));
    const double rounding = float_rounding * std::max(std::abs(first.mean), std::abs(second.mean));
    return {first.mean - second.mean, std::max(std::sqrt(variance), rounding), freedom};
}

double student_tail(double t, double degrees_of_freedom) {
    // With t = √ν tan θ the density becomes cos^(ν-1) θ, which the midpoint rule handles well.
    constexpr int steps = 400;
    const double from = std::atan(std::abs(t) / std::sqrt(degrees_of_freedom));
    const double width = ((std::numbers::pi / 2.0) - from) / steps;
    double area = 0.0;
    for (int step = 0; step < steps; ++step) {
        area += width * std::pow(std::cos(from + ((step + 0.5) * width)), degrees_of_freedom - 1.0);
    }
    return 2.0 * area / std::beta(0.5, degrees_of_freedom / 2.0);
}

double mean_value(const Image& image) {
    return std::accumulate(image.values.begin(), image.values.end(), 0.0) /
           static_cast<double>(image.values.size());
}

double mean_squared_error(const Image& image, const Image& reference) {
    double sum = 0.0;
    for (std::size_t index = 0; index < image.values.size(); ++index) {
        sum += square(double{image.values[index]} - reference.values.at(index));
    }
    return sum / static_cast<double>(image.values.size());
}

::testing::AssertionResult same_expectation(const Ensemble& first, const Ensemble& second,
                                            std::uint32_t tile_side) {
    const Contrast whole(first, second, mean_value);
    if (std::isnan(whole.sigmas()) || whole.sigmas() > 3.0) {
        return ::testing::AssertionFailure() << "the mean is " << whole.text();
    }
    const std::vector<Tile> tiles = tiles_of(first.front(), tile_side);
    const double threshold =
        1.0 - std::pow(1.0 - false_alarm_rate, 1.0 / static_cast<double>(tiles.size()));
    for (const Tile& tile : tiles) {
        const Contrast part(first, second, [&](const Image& image) { return tile.mean(image); });
        if (student_tail(part.sigmas(), part.gap.degrees_of_freedom) < threshold) {
            return ::testing::AssertionFailure()
                   << fmt::format("channel {} of the tile at ({}, {}) is {}", tile.channel,
                                  tile.left, tile.top, part.text());
        }
    }
    return ::testing::AssertionSuccess() << "the mean is " << whole.text();
}

::testing::AssertionResult converges_to(const Ensemble& images, const Image& exact,
                                        std::uint32_t tile_side) {
    for (const Image& image : images) {
        for (const Tile& pixel : tiles_of(exact, 1)) {
            if (pixel.mean(exact) == 0.0 && pixel.mean(image) != 0.0) {
                return ::testing::AssertionFailure()
                       << fmt::format("pixel ({}, {}) should be black and is {}", pixel.left,
                                      pixel.top, pixel.mean(image));
            }
        }
    }
    return same_expectation(images, Ensemble(seed_count, exact), tile_side);
}

} // namespace luxel::testing
