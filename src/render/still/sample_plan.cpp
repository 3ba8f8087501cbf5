#include "render/still/sample_plan.hpp"

#include "render/still/tile_errors.h"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace luxel::render {
namespace {

using shared::tile_side;

constexpr std::uint32_t never = std::numeric_limits<std::uint32_t>::max();
// The first judgement only finds the picture's brightness, which the next one's errors need.
constexpr std::uint32_t first_judgement = 8;
constexpr std::uint32_t fewest_samples = 16;
// As in relMSE.
constexpr double dark_share = 0.1;
// A tile that has by chance seen none of its rare light would stop early and stay dark, so it is
// taken to be at least this share as noisy as the tiles around it are on average.
constexpr double neighbours_share = 0.7;
// The measured gain of stratification is noisy, and is believed only this far.
constexpr float greatest_gain = 8.0F;

} // namespace

std::uint32_t scattering_step(std::uint32_t count) {
    std::uint32_t step = (count * 5 / 8) + 1;
    while (count > 0 && std::gcd(step, count) != 1) {
        ++step;
    }
    return step;
}

SamplePlan::SamplePlan(const glm::uvec2& size, std::optional<float> target)
    : size_(size), grid_((size + (tile_side - 1)) / tile_side), target_(target.value_or(0.0F)),
      tiles_(target ? grid_.x * grid_.y : 0) {}

std::size_t SamplePlan::tile_at(const glm::uvec2& pixel) const {
    return (pixel.y / tile_side * grid_.x) + (pixel.x / tile_side);
}

Rectangle SamplePlan::pixels_of(std::size_t tile) const {
    const glm::uvec2 corner = glm::uvec2(tile % grid_.x, tile / grid_.x) * tile_side;
    return {.corner = corner, .size = glm::min(size_ - corner, tile_side)};
}

std::uint32_t SamplePlan::samples_at(const glm::uvec2& pixel) const {
    const std::uint32_t stop = is_adaptive() ? tiles_[tile_at(pixel)].final_samples : 0;
    return stop != 0 ? stop : samples_;
}

double SamplePlan::mean_samples() const {
    double spared = 0.0;
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
        const Rectangle pixels = pixels_of(tile);
        spared += static_cast<double>(samples_ - samples_at(pixels.corner)) * pixels.area();
    }
    return samples_ - (spared / size_.x / size_.y);
}

double SamplePlan::mean_over_pixels(float Tile::* value) const {
    double sum = 0.0;
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
        sum += static_cast<double>(tiles_[tile].*value) * pixels_of(tile).area();
    }
    return sum / size_.x / size_.y;
}

std::uint64_t SamplePlan::open_pixels() const {
    std::uint64_t count = std::uint64_t{size_.x} * size_.y;
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
        count -= tiles_[tile].final_samples != 0 ? pixels_of(tile).area() : 0;
    }
    return count;
}

std::vector<glm::uvec2> SamplePlan::open_tiles(const Rectangle& band) const {
    const std::size_t first = tile_at(band.corner);
    const auto count =
        static_cast<std::uint32_t>(tile_at(band.corner + band.size - 1U) + 1 - first);
    const std::size_t step = scattering_step(count);
    std::vector<glm::uvec2> corners;
    for (std::size_t rank = 0; rank < count; ++rank) {
        if (const std::size_t tile = first + (rank * step % count);
            tiles_[tile].final_samples == 0) {
            corners.push_back(pixels_of(tile).corner);
        }
    }
    return corners;
}

/// 8, 16, 24, 32, 48, 64, 96 and so on: counts at which Sobol points are well stratified.
std::uint32_t SamplePlan::next_judgement() const {
    const std::uint64_t step = std::max(std::bit_floor(samples_) / 2, first_judgement);
    const std::uint64_t next = ((samples_ / step) + 1) * step;
    return is_adaptive() && next < never ? static_cast<std::uint32_t>(next) : never;
}

std::vector<double> SamplePlan::wanted_samples() const {
    const double samples_per_deviation = mean_over_pixels(&Tile::deviation) / (target_ * target_);
    std::vector<double> wanted(tiles_.size());
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
        const glm::uvec2 place = pixels_of(tile).corner / tile_side;
        const glm::uvec2 low = glm::max(place, 1U) - 1U;
        const glm::uvec2 end = glm::min(place + 2U, grid_);
        double around = 0.0;
        for (std::uint32_t y = low.y; y < end.y; ++y) {
            for (std::uint32_t x = low.x; x < end.x; ++x) {
                around += tiles_[(y * grid_.x) + x].deviation;
            }
        }
        around /= (end.x - low.x) * (end.y - low.y);
        wanted[tile] = samples_per_deviation *
                       std::max<double>(tiles_[tile].deviation, neighbours_share * around);
    }
    return wanted;
}

double SamplePlan::paths_until(std::uint32_t goal) const {
    if (!is_adaptive() || samples_ < fewest_samples) {
        return static_cast<double>(goal - samples_) * size_.x * size_.y;
    }
    const std::vector<double> wanted = wanted_samples();
    double paths = 0.0;
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
        if (tiles_[tile].final_samples == 0) {
            const double end =
                std::min<double>(std::max<double>(wanted[tile], next_judgement()), goal);
            paths += (end - samples_) * pixels_of(tile).area();
        }
    }
    return paths;
}

void SamplePlan::add_sweep(std::uint32_t samples, gpu::Device& device, Film& film) {
    const std::uint32_t due = next_judgement();
    samples_ += samples;
    if (!is_adaptive() || samples_ != due) {
        return;
    }
    measure(device, film);
    const std::vector<double> wanted = wanted_samples();
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
        if (tiles_[tile].final_samples == 0 && samples_ >= fewest_samples &&
            samples_ >= wanted[tile]) {
            tiles_[tile].final_samples = samples_;
        }
    }
}

void SamplePlan::measure(gpu::Device& device, Film& film) {
    const auto dark = static_cast<float>(dark_share * mean_over_pixels(&Tile::radiance));
    const gpu::Pipeline& pipeline = device.pipeline("tile_errors");
    for (const Rectangle& band : film.bands()) {
        const std::vector<glm::uvec2> corners = open_tiles(band);
        if (corners.empty()) {
            continue;
        }
        const auto count = static_cast<std::uint32_t>(corners.size());
        film.list_tiles(corners);
        film.open(band);
        device.submit([&](gpu::Commands& commands) {
            gpu::Pass pass = commands.pass("tile errors", pipeline);
            film.bind_to_read(pass);
            pass.set("measurement",
                     shared::TileMeasurement{.tiles = pass.read(film.listed_tiles()),
                                             .errors = pass.write(film.tile_errors()),
                                             .tile_count = count,
                                             .samples = samples_,
                                             .dark = dark});
            pass.launch(count);
        });
        std::vector<shared::TileError> errors(count);
        device.read(film.tile_errors(), 0, std::as_writable_bytes(std::span(errors)));
        for (std::size_t rank = 0; rank < count; ++rank) {
            const std::size_t tile = tile_at(corners[rank]);
            const auto area = static_cast<float>(pixels_of(tile).area());
            const shared::TileError& error = errors[rank];
            // Not a clamp, since a forged checkpoint can make the spread negative.
            const float variance = std::min(
                std::max(error.by_halves, error.by_spread / greatest_gain), error.by_spread);
            tiles_[tile].radiance = error.radiance / area;
            tiles_[tile].deviation = std::sqrt(variance / area * static_cast<float>(samples_));
        }
    }
}

void SamplePlan::restore(std::uint32_t samples, std::vector<Tile> tiles) {
    samples_ = samples;
    tiles_ = std::move(tiles);
}

} // namespace luxel::render
