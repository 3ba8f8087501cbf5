#include "luxel/image_metrics.hpp"

#include "core/color.hpp"
#include "core/image_view.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_reduce.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

namespace luxel {
namespace {

/// Relative errors stop growing where the reference is darker than this share of its mean.
constexpr double dark_share = 0.1;

void check_comparable(const Image& image, const Image& reference) {
    if (image.width != reference.width || image.height != reference.height) {
        throw InputError(fmt::format("the image is {}x{} and the reference is {}x{}", image.width,
                                     image.height, reference.width, reference.height));
    }
    if (image.channels != reference.channels) {
        throw InputError(fmt::format("the image's channels number {} and the reference's {}",
                                     image.channels, reference.channels));
    }
}

float luminance_at(const ImageView& image, std::size_t pixel) {
    const auto color = image.values.subspan(pixel * image.channels);
    return image.channels == 1 ? color[0] : luminance({color[0], color[1], color[2]});
}

std::vector<float> luminances(const ImageView& image) {
    std::vector<float> result(image.pixel_count());
    tbb::parallel_for(std::size_t{0}, result.size(),
                      [&](std::size_t pixel) { result[pixel] = luminance_at(image, pixel); });
    return result;
}

/// Of `term` at each index below `count`. The bits are the same on any number of cores.
template <typename Term> double mean_of(std::size_t count, const Term& term) {
    constexpr std::size_t grain = 1U << 16U;
    const auto add = [&](const tbb::blocked_range<std::size_t>& indices, double sum) {
        for (std::size_t index = indices.begin(); index < indices.end(); ++index) {
            sum += term(index);
        }
        return sum;
    };
    return tbb::parallel_deterministic_reduce(tbb::blocked_range<std::size_t>(0, count, grain), 0.0,
                                              add, std::plus()) /
           static_cast<double>(count);
}

double mean(std::span<const float> values) {
    return mean_of(values.size(), [&](std::size_t index) { return values[index]; });
}

double mean_luminance(const ImageView& image) {
    return mean_of(image.pixel_count(),
                   [&](std::size_t pixel) { return luminance_at(image, pixel); });
}

double square(double value) {
    return value * value;
}

/// No error is no error, even against black.
double relative(double error, double scale) {
    return error == 0.0 ? 0.0 : error / scale;
}

/// The log of the mean luminance of the tile at this corner, which the image's edges may cut.
float tile_stop(const ImageView& image, std::size_t left, std::size_t top, std::size_t side) {
    const std::size_t columns = std::min(side, image.width - left);
    const std::size_t rows = std::min(side, image.height - top);
    double sum = 0.0;
    for (std::size_t y = top; y < top + rows; ++y) {
        for (std::size_t x = left; x < left + columns; ++x) {
            sum += luminance_at(image, (y * image.width) + x);
        }
    }
    return static_cast<float>(std::log2(sum / static_cast<double>(columns * rows)));
}

/// Of each lit tile, ascending. Averaging comes first because noise drags a mean of logarithms
/// down.
std::vector<float> sorted_tile_stops(const ImageView& image) {
    constexpr std::uint32_t tiles_on_long_side = 48;
    constexpr std::uint32_t smallest_side = 4;
    const std::size_t side =
        std::max(smallest_side, std::max(image.width, image.height) / tiles_on_long_side);
    const std::size_t columns = (image.width + side - 1) / side;
    std::vector<float> stops(columns * ((image.height + side - 1) / side));
    tbb::parallel_for(std::size_t{0}, stops.size(), [&](std::size_t tile) {
        stops[tile] = tile_stop(image, tile % columns * side, tile / columns * side, side);
    });
    std::erase_if(stops, [](float stop) { return !std::isfinite(stop); });
    std::ranges::sort(stops);
    return stops;
}

/// Whole squares only, unless the image is smaller than one.
Image patch_means(const Image& image) {
    const std::uint32_t side = std::min({8U, image.width, image.height});
    Image patches(image.width / side, image.height / side, image.channels);
    for (std::uint32_t y = 0; y < patches.height * side; ++y) {
        for (std::uint32_t x = 0; x < patches.width * side; ++x) {
            for (std::uint32_t channel = 0; channel < image.channels; ++channel) {
                patches.at(x / side, y / side, channel) +=
                    image.at(x, y, channel) / static_cast<float>(side * side);
            }
        }
    }
    return patches;
}

} // namespace

double bias(const Image& image, const Image& reference) {
    check_comparable(image, reference);
    const double expected = mean_luminance(reference);
    return relative(mean_luminance(image) - expected, expected);
}

double rel_mse(const Image& image, const Image& reference) {
    check_comparable(image, reference);
    const double floor = square(dark_share * mean(reference.values));
    return mean_of(image.values.size(), [&](std::size_t index) {
        const double expected = reference.values[index];
        return relative(square(image.values[index] - expected), square(expected) + floor);
    });
}

std::optional<double> edge_contrast(const Image& image, const Image& reference,
                                    std::uint32_t spacing,
                                    const std::function<bool(std::size_t, std::size_t)>& counts) {
    constexpr double least_step = 0.25;
    check_comparable(image, reference);
    const std::vector<float> ours = luminances(image);
    const std::vector<float> exact = luminances(reference);
    double shared = 0.0;
    double whole = 0.0;
    const auto add = [&](std::size_t one, std::size_t other) {
        const double brighter = std::max(exact[one], exact[other]);
        const double step = relative(exact[one] - exact[other], brighter);
        if (std::abs(step) >= least_step && counts(one, other)) {
            shared += step * (ours[one] - ours[other]) / brighter;
            whole += square(step);
        }
    };
    const std::size_t down = std::size_t{spacing} * image.width;
    for (std::size_t pixel = 0; pixel < exact.size(); ++pixel) {
        if ((pixel % image.width) + spacing < image.width) {
            add(pixel, pixel + spacing);
        }
        if (pixel + down < exact.size()) {
            add(pixel, pixel + down);
        }
    }
    return whole > 0.0 ? std::optional(shared / whole) : std::nullopt;
}

double flicker(const Image& frame, const Image& frame_before) {
    std::vector<float> changes = luminances(difference(frame, frame_before));
    std::ranges::transform(changes, changes.begin(), [](float change) { return std::abs(change); });
    return relative(mean(changes), mean_luminance(frame_before));
}

double boiling(const Image& frame, const Image& earlier_frame) {
    check_comparable(frame, earlier_frame);
    return std::sqrt(rel_mse(patch_means(frame), patch_means(earlier_frame)));
}

double noise_rel_mse(const Image& one, const Image& other, const Image& reference) {
    Image noisy = difference(one, other);
    check_comparable(noisy, reference);
    std::ranges::transform(noisy.values, reference.values, noisy.values.begin(), std::plus());
    return rel_mse(noisy, reference) / 2.0;
}

Image difference(const Image& image, const Image& reference) {
    check_comparable(image, reference);
    Image result(image.width, image.height, image.channels);
    std::ranges::transform(image.values, reference.values, result.values.begin(), std::minus());
    return result;
}

DisplayImage difference_picture(const Image& image, const Image& reference) {
    const std::vector<float> errors = luminances(difference(image, reference));
    const std::vector<float> expected = luminances(reference);
    const double floor = dark_share * mean(expected);

    DisplayImage picture(image.width, image.height, 3);
    for (std::size_t pixel = 0; pixel < errors.size(); ++pixel) {
        const double error = relative(errors[pixel], std::hypot(expected[pixel], floor));
        // The root lets an error of a few per cent show.
        const double strength = std::fmin(std::sqrt(std::abs(error)), 1.0);
        const std::size_t red_or_blue = error > 0.0 ? 0 : 2;
        picture.values[(pixel * picture.channels) + red_or_blue] =
            static_cast<std::uint8_t>(std::lround(255.0 * strength));
    }
    return picture;
}

float automatic_exposure(const Image& image) {
    return automatic_exposure(ImageView(image));
}

float automatic_exposure(const ImageView& image) {
    // Above middle grey, because shadows are left out of what is metered.
    constexpr double key = 0.3;
    // No more than a tenth of the picture may be brighter than this, which shows as white.
    constexpr double white = 5.0;
    // Tiles this many stops below the bright ones will show as black anyway.
    constexpr float display_range = 7.0F;

    const std::vector<float> stops = sorted_tile_stops(image);
    if (stops.empty()) {
        return 0.0F;
    }
    const std::span metered = std::span(stops).first(stops.size() - (stops.size() / 10));
    const std::span visible(std::ranges::lower_bound(metered, metered.back() - display_range),
                            metered.end());
    // Shadows are meant to look dark, so the darkest quarter has no say either.
    return static_cast<float>(std::min(std::log2(key) - mean(visible.subspan(visible.size() / 4)),
                                       std::log2(white) - metered.back()));
}

} // namespace luxel
