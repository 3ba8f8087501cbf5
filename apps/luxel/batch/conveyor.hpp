#pragma once

#include "batch/report.hpp"
#include "batch/studio.hpp"
#include "console.hpp"

#include <deque>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace luxel::cli {

/// Takes a batch's shots to their files. The calling thread samples them in order, while others
/// build the next scene, read the last picture back and write the earlier ones.
///
/// Its calls throw only what would spoil the other pictures too. The rest goes to the report.
class Conveyor {
public:
    /// `options` and `report` must outlive it.
    Conveyor(const RenderOptions& options, std::optional<double> checkpoint_seconds,
             BatchReport& report);

    /// `share` is the item's, of the worker's work. This samples the shot before, and this one too
    /// if its scene is large.
    void add(std::string label, double share, Shot shot);
    /// For an item that needs no rendering.
    void pass_over(double share) { share_to_render_ -= share; }
    /// Until all that was added is written.
    void finish();
    /// After an exception: writes the pictures that are rendered, and drops the rest.
    void stop() noexcept;

private:
    struct Take {
        std::string label;
        double share = 0.0;
        Shot shot;
        Checkpoint checkpoint;
        std::size_t studio = 0;
        /// Building, and later writing. It is last, so that it ends before what it uses.
        std::future<void> step;
    };
    using OwnedTake = std::unique_ptr<Take>;

    void begin(OwnedTake take);
    [[nodiscard]] bool can_overlap(const Shot& shot) const;
    void sample_waiting();
    void sample(Take& take);
    void start_write(Take& take);
    /// It also collects those that have ended.
    void finish_writes(std::size_t to_leave);
    void retake_crowded_out();
    /// Returns whether `work` has succeeded. If not, `take` may be gone.
    bool attempt(OwnedTake& take, const std::function<void()>& work);

    const RenderOptions* options_;
    std::optional<double> checkpoint_seconds_;
    BatchReport* report_;

    /// Both wait for the first picture that is not finished.
    std::optional<Device> device_;
    std::optional<ProgressBar> bar_;
    /// Those that are in use. Each has one picture at a time.
    std::deque<Studio> studios_;
    std::size_t most_studios_ = 3;
    std::size_t last_studio_ = 0;
    std::vector<std::filesystem::path> last_files_;
    bool was_last_large_ = false;

    /// It is being built, and is sampled next.
    OwnedTake waiting_;
    std::deque<OwnedTake> writes_;
    /// For each studio, the read that it is busy with.
    std::map<std::size_t, std::shared_future<Picture>> reads_;
    /// They lacked memory beside other studios.
    std::vector<OwnedTake> crowded_out_;

    std::uint64_t started_ = 0;
    /// Time left is judged without the items that took none.
    double share_to_render_ = 1.0;
    double share_rendered_ = 0.0;
};

} // namespace luxel::cli
