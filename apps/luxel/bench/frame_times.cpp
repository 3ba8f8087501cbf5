#include "bench/frame_times.hpp"

#include "luxel/error.hpp"
#include "luxel/stopwatch.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace luxel::cli {
namespace {

constexpr std::array edit_sides{1, 8, 32};

/// By nearest rank.
Percentiles percentiles(std::vector<double> seconds) {
    std::ranges::sort(seconds);
    const auto at = [&](double share) {
        const double rank = std::ceil(share * static_cast<double>(seconds.size()));
        return 1e3 * seconds[static_cast<std::size_t>(rank) - 1];
    };
    return {at(0.5), at(0.95), at(0.99)};
}

void queue_step(Renderer& renderer, const Walk& walk, std::uint32_t frame,
                const std::optional<Scene>& scene = {}) {
    Update update = walk.step_to(frame);
    update.scene = scene;
    renderer.update(update);
    renderer.queue_frame();
}

/// A cube on the face is filled, or one behind it erased.
Edit cube_edit(const PixelSurface& surface, int side, bool fills) {
    glm::ivec3 centre = surface.cell;
    if (fills) {
        centre[surface.face / 2] += surface.face % 2 == 0 ? -1 : 1;
    }
    const CellBox cube{centre - (side / 2), centre - (side / 2) + side};
    return Edit().fill(surface.instance, cube, fills ? surface.material : no_material);
}

/// The further half, so that no cube buries the eye.
std::vector<PixelSurface> voxels_in_view(Renderer& renderer) {
    std::vector<PixelSurface> voxels = renderer.surfaces();
    std::erase_if(voxels, [](const auto& each) { return each.kind != PixelSurface::Kind::voxel; });
    const auto middle = voxels.begin() + (std::ssize(voxels) / 2);
    std::ranges::nth_element(voxels, middle, {}, &PixelSurface::depth);
    return {middle, voxels.end()};
}

} // namespace

FrameTimes time_frames(Renderer& renderer, const Walk& walk, std::uint32_t frames) {
    // Clocks rise, and the history fills.
    const std::uint32_t warm_up = (frames / 10) + 1;
    std::vector<double> totals;
    std::map<std::string, std::vector<double>> passes;
    Stopwatch walking;
    queue_step(renderer, walk, 0);
    for (std::uint32_t frame = 0; frame < warm_up + frames; ++frame) {
        queue_step(renderer, walk, frame + 1);
        FrameStats stats = renderer.finish_frame();
        if (frame < warm_up) {
            walking = {};
            continue;
        }
        totals.push_back(stats.seconds);
        stats.pass_seconds["temporal + filter"] =
            stats.pass_seconds["temporal"] + stats.pass_seconds["filter"];
        for (const auto& [name, seconds] : stats.pass_seconds) {
            passes[name].push_back(seconds);
        }
    }
    FrameTimes times{.frame = percentiles(totals), .wall_ms = 1e3 * walking.seconds() / frames};
    renderer.finish_frame();
    for (const auto& [name, seconds] : passes) {
        times.passes[name] = percentiles(seconds);
    }
    return times;
}

std::vector<EditLatency> time_edits(Renderer& renderer, const Walk& walk,
                                    std::uint32_t edits_of_each_size) {
    const Scene original = renderer.shown_scene();
    renderer.update({.camera = walk.camera(0)});
    renderer.render(1);
    const std::vector<PixelSurface> voxels = voxels_in_view(renderer);
    if (voxels.empty()) {
        return {};
    }
    std::vector<EditLatency> latencies;
    // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): every run makes the same edits.
    std::mt19937 random;
    for (const int side : edit_sides) {
        std::vector<double> seconds;
        for (std::uint32_t count = 0; count < edits_of_each_size; ++count) {
            const Edit edit = cube_edit(voxels[random() % voxels.size()], side, count % 2 == 0);
            // The last edit is taken back first, and untimed.
            queue_step(renderer, walk, 3 * count, original);
            renderer.finish_frame();
            queue_step(renderer, walk, (3 * count) + 1);

            const Stopwatch waiting;
            const Scene edited = original.edited(edit);
            queue_step(renderer, walk, (3 * count) + 2, edited);
            renderer.finish_frame();
            if (renderer.finish_frame().scene_version != edited.version()) {
                throw BudgetError("the budget has no room for an edit");
            }
            seconds.push_back(waiting.seconds());
        }
        latencies.push_back({side, percentiles(seconds)});
    }
    renderer.update({.scene = original});
    return latencies;
}

} // namespace luxel::cli
