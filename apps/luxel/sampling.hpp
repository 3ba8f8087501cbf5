#pragma once

#include "luxel/renderer.hpp"
#include "luxel/stopwatch.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

/// Long runs of the reference profile.
namespace luxel::cli {

struct CheckpointOptions {
    static constexpr double usual_seconds = 60.0;

    /// Between checkpoints. Unset keeps none.
    std::optional<double> seconds = usual_seconds;
    bool resumes = false;
};

/// The file beside a picture that holds its samples until it is written.
class Checkpoint {
public:
    Checkpoint(const std::filesystem::path& picture, std::optional<double> seconds);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] bool exists() const;
    /// Throws an InputError if it is of another picture, or has more than `samples`.
    void resume(Renderer& renderer, std::uint32_t samples);

    [[nodiscard]] bool is_due() const;
    /// A failure is only a warning, since the render may still finish. Another run's file is
    /// renamed, not replaced.
    void save(Renderer& renderer);
    /// Whether this run has resumed from the file or saved it.
    [[nodiscard]] bool is_ours() const { return held_.has_value(); }
    /// What it holds, and how to go on. Only if it is ours.
    [[nodiscard]] std::string advice() const;
    /// Leaves alone a file that is not ours.
    void remove() const;

private:
    void set_aside() const;

    std::filesystem::path file_;
    std::optional<double> seconds_;
    Stopwatch since_saved_;
    /// Its samples.
    std::optional<std::uint32_t> held_;
};

/// Brings the picture to `samples`, unless it converges or runs out of time first, and tells `show`
/// the share of that work which is done. On an interruption it saves and throws Interrupted.
void add_samples(Renderer& renderer, std::uint32_t samples, std::optional<double> time_limit,
                 Checkpoint& checkpoint, const std::function<void(double)>& show);

} // namespace luxel::cli
