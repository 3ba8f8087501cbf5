#include "sampling.hpp"

#include "console.hpp"
#include "interruption.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

namespace luxel::cli {

Checkpoint::Checkpoint(const std::filesystem::path& picture, std::optional<double> seconds)
    : file_(picture.string() + ".checkpoint"), seconds_(seconds) {}

bool Checkpoint::exists() const {
    std::error_code missing;
    return std::filesystem::exists(file_, missing);
}

void Checkpoint::resume(Renderer& renderer, std::uint32_t samples) {
    renderer.resume(file_);
    const std::uint32_t held = renderer.stats().samples;
    if (held > samples) {
        throw InputError(fmt::format("{}: it holds {} samples, more than the {} asked for",
                                     file_.string(), held, samples));
    }
    is_ours_ = true;
    print_message(fmt::format("resuming from {} at {} spp", file_.string(), held));
}

bool Checkpoint::is_due() const {
    return seconds_ && since_saved_.seconds() >= *seconds_;
}

bool Checkpoint::save(Renderer& renderer) {
    // Whoever forgot --resume, and stops at the warning, must still find the old checkpoint.
    if (!seconds_ || (!is_ours_ && !is_due() && exists())) {
        return false;
    }
    const Stopwatch saving;
    bool is_saved = false;
    try {
        renderer.save_checkpoint(file_);
        is_saved = is_ours_ = true;
    } catch (const InputError& error) {
        print_message(fmt::format("warning: no checkpoint was kept: {}", error.what()));
    }
    // That of a huge picture takes long, and must stay a small part of the run.
    constexpr double rendering_per_saving = 20.0;
    seconds_ = std::max(*seconds_, rendering_per_saving * saving.seconds());
    since_saved_ = {};
    return is_saved;
}

void Checkpoint::remove() const {
    if (std::error_code ignored; is_ours_) {
        std::filesystem::remove(file_, ignored);
    }
}

void add_samples(Renderer& renderer, std::uint32_t samples, std::optional<double> time_limit,
                 Checkpoint& checkpoint, const std::function<void(double)>& show) {
    const Stopwatch rendering;
    const auto time_spent = [&] {
        return time_limit ? rendering.seconds() / std::max(*time_limit, 1e-9) : 0.0;
    };
    RenderStats stats = renderer.stats();
    const std::uint32_t first = stats.samples;
    const auto is_done = [&] {
        return stats.samples >= samples || stats.has_converged ||
               (stats.samples > 0 && time_spent() >= 1.0);
    };
    while (!is_done()) {
        if (is_interrupted()) {
            const bool is_saved = stats.samples > 0 && checkpoint.save(renderer);
            throw Interrupted(fmt::format(
                "stopped at {} spp{}", stats.samples,
                is_saved ? fmt::format("; --resume goes on from {}", checkpoint.file().string())
                         : ""));
        }
        if (stats.samples > first && checkpoint.is_due()) {
            checkpoint.save(renderer);
        }
        const std::uint32_t left = samples - stats.samples;
        renderer.render(left, [&](double fraction) {
            const double done = (stats.samples - first + (fraction * left)) / (samples - first);
            show(std::min(1.0, std::max(time_spent(), done)));
            return time_spent() < 1.0 && !is_interrupted() && !checkpoint.is_due();
        });
        stats = renderer.stats();
    }
}

} // namespace luxel::cli
