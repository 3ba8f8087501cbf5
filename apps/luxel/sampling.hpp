#pragma once

#include "luxel/renderer.hpp"
#include "luxel/stopwatch.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

/// Long runs of the reference profile.
namespace luxel::cli {

struct CheckpointOptions {
    /// Between checkpoints. Unset keeps none.
    std::optional<double> seconds = 60.0;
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
    /// Returns whether it did. A failure is only a warning, since the render may still finish.
    bool save(Renderer& renderer);
    /// Leaves alone a file that this run has neither resumed from nor saved.
    void remove() const;

private:
    std::filesystem::path file_;
    std::optional<double> seconds_;
    Stopwatch since_saved_;
    bool is_ours_ = false;
};

/// Brings the picture to `samples`, unless it converges or runs out of time first, and tells `show`
/// the share of that work which is done. On an interruption it saves and throws Interrupted.
void add_samples(Renderer& renderer, std::uint32_t samples, std::optional<double> time_limit,
                 Checkpoint& checkpoint, const std::function<void(double)>& show);

} // namespace luxel::cli
