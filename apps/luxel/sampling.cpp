#include "sampling.hpp"

#include "console.hpp"
#include "interruption.hpp"
#include "luxel/error.hpp"
#include "spare_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>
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
    held_ = held;
    print_message(fmt::format("resuming from {} at {} spp", file_.string(), held));
}

bool Checkpoint::is_due() const {
    return seconds_ && since_saved_.seconds() >= *seconds_;
}

void Checkpoint::set_aside() const {
    const std::filesystem::path spare = unused_file(file_);
    std::error_code error;
    std::filesystem::rename(file_, spare, error);
    if (error) {
        throw InputError(fmt::format("{}: cannot rename: {}", file_.string(), error.message()));
    }
    print_message(fmt::format("the earlier {} is now {}", file_.string(), spare.string()));
}

void Checkpoint::save(Renderer& renderer) {
    const bool is_anothers = !is_ours() && exists();
    // Whoever forgot --resume, and stops at the warning, must find the old checkpoint in its place.
    if (!seconds_ || (is_anothers && !is_due())) {
        return;
    }
    const Stopwatch saving;
    try {
        if (is_anothers) {
            set_aside();
        }
        renderer.save_checkpoint(file_);
        held_ = renderer.stats().samples;
    } catch (const DeviceLostError&) {
        throw;
    } catch (const Error& error) {
        print_message(fmt::format("warning: this checkpoint is left out: {}", error.what()));
    } catch (const std::bad_alloc&) {
        print_message("warning: this checkpoint is left out: the host has no memory for it");
    }
    // That of a huge picture takes long, and must stay a small part of the run.
    constexpr double rendering_per_saving = 20.0;
    seconds_ = std::max(*seconds_, rendering_per_saving * saving.seconds());
    since_saved_ = {};
}

std::string Checkpoint::advice() const {
    return fmt::format("--resume goes on from the {} spp in {}", held_.value(), file_.string());
}

void Checkpoint::remove() const {
    if (std::error_code ignored; is_ours()) {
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
            if (stats.samples > 0) {
                checkpoint.save(renderer);
            }
            throw Interrupted(fmt::format("stopped at {} spp{}", stats.samples,
                                          checkpoint.is_ours() ? "; " + checkpoint.advice() : ""));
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
