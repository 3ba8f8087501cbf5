#pragma once

#include "render/still/film.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace luxel::render {

/// How many samples each tile has had, and which tiles go on.
///
/// A picture's relMSE is the mean of deviation² / samples over its tiles. It reaches a target
/// soonest when samples go by deviation, so a tile stops at deviation × mean deviation / target².
/// Tiles are judged only at fixed counts, so the outcome does not depend on how the work is split.
class SamplePlan {
public:
    struct Tile {
        /// Its count of samples once it has stopped; zero until then.
        std::uint32_t final_samples = 0;
        float radiance = 0.0F;
        /// Of one sample, relative to the radiance.
        float deviation = 0.0F;
    };

    /// Without a target, no tile ever stops.
    SamplePlan(const glm::uvec2& size, std::optional<float> target);

    /// In the tiles that have most.
    [[nodiscard]] std::uint32_t samples() const { return samples_; }
    [[nodiscard]] std::uint32_t samples_at(const glm::uvec2& pixel) const;
    [[nodiscard]] double mean_samples() const;
    /// Row by row; none without a target.
    [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }

    [[nodiscard]] bool is_adaptive() const { return !tiles_.empty(); }
    /// Of the tiles that go on; zero once the picture has converged.
    [[nodiscard]] std::uint64_t open_pixels() const;
    /// The corners of those in `band`, so ordered that any run of them costs about the average.
    [[nodiscard]] std::vector<glm::uvec2> open_tiles(const Rectangle& band) const;
    /// The count that no sweep may go beyond.
    [[nodiscard]] std::uint32_t next_judgement() const;
    /// A guess at the paths from here to a limit of `goal` samples.
    [[nodiscard]] double paths_until(std::uint32_t goal) const;

    /// Counts a sweep over the open tiles. If they are due to be judged, it waits for the device.
    void add_sweep(std::uint32_t samples, gpu::Device& device, Film& film);
    /// Takes up the state of a plan for the same size and target.
    void restore(std::uint32_t samples, std::vector<Tile> tiles);

private:
    [[nodiscard]] std::size_t tile_at(const glm::uvec2& pixel) const;
    [[nodiscard]] Rectangle pixels_of(std::size_t tile) const;
    [[nodiscard]] double mean_over_pixels(float Tile::* value) const;
    /// For each tile, the count at which it would stop.
    [[nodiscard]] std::vector<double> wanted_samples() const;
    void measure(gpu::Device& device, Film& film);

    glm::uvec2 size_;
    glm::uvec2 grid_;
    double target_;
    std::uint32_t samples_ = 0;
    std::vector<Tile> tiles_;
};

/// Near the golden section of `count`, and prime to it, so that steps of it reach every place.
[[nodiscard]] std::uint32_t scattering_step(std::uint32_t count);

} // namespace luxel::render
