#include "shade/sky_image.hpp"

#include <glm/common.hpp>
#include <oneapi/tbb/parallel_for.h>

#include <bit>
#include <numbers>
#include <numeric>

namespace luxel::shade {
namespace {

/// Leaves about two steps of binary search.
std::uint32_t guide_size(std::uint32_t outcomes) {
    return std::bit_ceil((outcomes + 3) / 4);
}

/// Where the rows' distribution starts, after the columns'.
std::size_t first_row_sum(const Image& image) {
    return std::size_t{image.height} * (image.width + 1);
}

std::size_t first_row_guide(const Image& image) {
    return std::size_t{image.height} * (guide_size(image.width) + 1);
}

/// Writes one of shared::Distributions to the start of the spans, and returns the weights' sum.
double tabulate(std::span<const double> weights, std::span<float> cumulative,
                std::span<std::uint32_t> guide) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (total == 0.0) {
        return 0.0;
    }
    const auto size = static_cast<std::uint32_t>(weights.size());
    double sum = 0.0;
    for (std::uint32_t outcome = 0; outcome < size; ++outcome) {
        sum += weights[outcome];
        cumulative[outcome + 1] = static_cast<float>(sum / total);
    }
    const std::uint32_t steps = guide_size(size);
    std::uint32_t outcome = 0;
    for (std::uint32_t step = 0; step <= steps; ++step) {
        const float random = static_cast<float>(step) / static_cast<float>(steps);
        while (outcome + 1 < size && cumulative[outcome + 1] <= random) {
            ++outcome;
        }
        guide[step] = outcome;
    }
    return total;
}

std::vector<double> texel_weights(const Image& image, std::uint32_t row) {
    const double sine = std::sin(std::numbers::pi * (row + 0.5) / image.height);
    std::vector<double> weights(image.width);
    for (std::uint32_t x = 0; x < image.width; ++x) {
        weights[x] = (double{image.at(x, row, 0)} + image.at(x, row, 1) + image.at(x, row, 2)) *
                     (sine / 3.0);
    }
    return weights;
}

} // namespace

SkyImage::SkyImage(gpu::Device& device, const Sky& sky) {
    update(device, sky);
}

void SkyImage::update(gpu::Device& device, const Sky& sky) {
    const auto image = sky.model == SkyModel::image ? sky.image : nullptr;
    if (image != image_) {
        tables_ = image ? upload(device, *image) : Tables{};
        image_ = image;
    }
    color_ = sky.color;
    rotation_ = static_cast<float>(glm::fract(sky.rotation_degrees / 360.0));
}

SkyImage::Tables SkyImage::upload(gpu::Device& device, const Image& image) {
    std::vector<float> cumulative(first_row_sum(image) + image.height + 1);
    std::vector<std::uint32_t> guide(first_row_guide(image) + guide_size(image.height) + 1);
    std::vector<double> row_weights(image.height);
    tbb::parallel_for(0U, image.height, [&](std::uint32_t row) {
        row_weights[row] =
            tabulate(texel_weights(image, row),
                     std::span(cumulative).subspan(std::size_t{row} * (image.width + 1)),
                     std::span(guide).subspan(std::size_t{row} * (guide_size(image.width) + 1)));
    });
    const double total = tabulate(row_weights, std::span(cumulative).subspan(first_row_sum(image)),
                                  std::span(guide).subspan(first_row_guide(image)));
    if (total == 0.0) {
        return {};
    }
    const double texel_area =
        2.0 * std::numbers::pi * std::numbers::pi / static_cast<double>(image.pixel_count());
    constexpr gpu::BufferInfo info{"the sky's image", gpu::Category::lights};
    return {.texels = device.upload(image.values, info),
            .cumulative = device.upload(cumulative, info),
            .guide = device.upload(guide, info),
            .pdf_scale = static_cast<float>(std::min(1.0 / (total * texel_area), 1e37))};
}

void SkyImage::specialise(gpu::Constants& constants) const {
    constants["has_sky_image"] = static_cast<bool>(tables_.texels);
}

void SkyImage::bind(gpu::Pass& pass) const {
    const auto distributions = [&](std::uint32_t size, std::size_t first_sum,
                                   std::size_t first_guide) {
        return shared::Distributions{
            .cumulative = pass.read(tables_.cumulative, first_sum * sizeof(float)),
            .guide = pass.read(tables_.guide, first_guide * sizeof(std::uint32_t)),
            .size = size,
            .guide_size = guide_size(size)};
    };
    shared::SkyImage parameters{};
    if (tables_.texels) {
        parameters = {
            .texels = pass.read(tables_.texels),
            .rows = distributions(image_->height, first_row_sum(*image_), first_row_guide(*image_)),
            .columns = distributions(image_->width, 0, 0),
            .color = color_,
            .rotation = rotation_,
            .pdf_scale = tables_.pdf_scale};
    }
    pass.set("sky_image", parameters);
}

} // namespace luxel::shade
