#include "batch/feed.hpp"
#include "batch/job_list.hpp"
#include "batch/record.hpp"
#include "batch/report.hpp"
#include "batch/studio.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "interruption.hpp"
#include "job.hpp"
#include "luxel/error.hpp"
#include "luxel/output_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <future>
#include <new>
#include <utility>

namespace luxel::cli {
namespace {

/// The record goes first: should the process die in between, the files still count as a batch's
/// own.
void write_shot(Shot&& taken, const Picture& picture, const Checkpoint& checkpoint) {
    // A future keeps its arguments, and the scene should not wait for that.
    const Shot shot = std::move(taken);
    std::vector<EncodedFile> files = encode_picture(picture, shot.request.file);
    files.insert(files.begin(), encode_record(shot, picture, files));
    write_files(files);
    checkpoint.remove();
}

/// Drives the device, while other threads load the next pictures and write the last.
class Batch {
public:
    explicit Batch(const BatchCommand& command) : command_(&command) {}

    /// Throws only what would spoil the other items too.
    void render(const JobList& jobs) {
        Feed feed(jobs, command_->shard, command_->overwrites);
        while (!is_interrupted()) {
            std::optional<Item> item = report_.time("load", [&] { return feed.next(); });
            if (!item) {
                return;
            }
            render(*item);
        }
        throw Interrupted("stopped");
    }

    void finish_writes(std::size_t to_leave) {
        for (; writes_.size() > to_leave; writes_.pop_front()) {
            attempt(writes_.front().label, [&] {
                report_.time("write", [&] { writes_.front().done.get(); });
                ++report_.rendered;
            });
        }
    }

    [[nodiscard]] const BatchReport& report() const { return report_; }
    [[nodiscard]] bool has_lacked_memory() const { return has_lacked_memory_; }

private:
    struct Write {
        std::string label;
        std::future<void> done;
    };

    void render(Item& item) {
        std::optional<Shot> shot;
        attempt(item.label, [&] {
            shot = report_.time("load", [&] { return item.shot.get(); });
            report_.skipped += shot ? 0 : 1;
        });
        if (!shot) {
            share_to_render_ -= item.share;
            return;
        }
        if (!studio_) {
            report_.time("open", [&] { studio_.emplace(command_->job.options, report_); });
            bar_.emplace("rendering");
        }
        ++started_;
        attempt(item.label, [&] {
            Checkpoint checkpoint(shot->request.file, command_->checkpoint.seconds);
            Picture picture = studio_->take(*shot, checkpoint, [&](double done) {
                bar_->set_label(fmt::format("picture {}", report_.skipped + started_));
                bar_->show(std::clamp((share_rendered_ + (done * item.share)) / share_to_render_,
                                      0.0, 1.0));
            });
            start_write(item.label, std::move(*shot), std::move(picture), checkpoint);
        });
        share_rendered_ += item.share;
    }

    void start_write(const std::string& label, Shot shot, Picture picture,
                     const Checkpoint& checkpoint) {
        constexpr std::size_t most_writes = 8;
        constexpr std::size_t most_waiting_pixels = 32 << 20;
        const std::size_t pixels =
            std::size_t{shot.setup.settings.width} * shot.setup.settings.height;
        writes_.push_back({label, std::async(std::launch::async, write_shot, std::move(shot),
                                             std::move(picture), checkpoint)});
        finish_writes(std::clamp<std::size_t>(most_waiting_pixels / pixels, 1, most_writes));
    }

    /// Reports a failure that is this item's alone.
    void attempt(const std::string& label, const std::function<void()>& work) {
        try {
            work();
        } catch (const InputError& error) {
            note_failure(label, error.what());
        } catch (const BudgetError& error) {
            has_lacked_memory_ = true;
            note_failure(label, error.what());
        } catch (const std::bad_alloc&) {
            has_lacked_memory_ = true;
            note_failure(label, "out of host memory");
        }
    }

    void note_failure(const std::string& label, std::string_view cause) {
        if (const std::string subject = label + ": "; cause.starts_with(subject)) {
            cause.remove_prefix(subject.size());
        }
        print_message(fmt::format("error: {}: {}", label, cause));
        report_.failures.push_back({label, std::string(cause)});
    }

    const BatchCommand* command_;
    BatchReport report_;
    bool has_lacked_memory_ = false;
    /// Both wait for the first picture that is not finished.
    std::optional<Studio> studio_;
    std::optional<ProgressBar> bar_;
    std::uint64_t started_ = 0;
    /// Time left is judged without the items that took none.
    double share_to_render_ = 1.0;
    double share_rendered_ = 0.0;
    std::deque<Write> writes_;
};

/// The files that the jobs name are not known yet, so any but an earlier report is spared.
void check_report_path(const BatchCommand& command, const std::filesystem::path& report) {
    std::vector<std::filesystem::path> inputs = input_files(command.job.options);
    if (command.job_file) {
        inputs.push_back(*command.job_file);
    }
    // If this fails, the check says why.
    std::error_code ignored;
    std::filesystem::create_directories(report.parent_path(), ignored);
    check_outputs({&report, 1}, inputs);
    if (!command.overwrites && holds_other_than_a_report(report)) {
        throw InputError(
            fmt::format("{} exists, and is no report; --overwrite replaces it", report.string()));
    }
}

} // namespace

void run(const BatchCommand& command) {
    const Stopwatch whole;
    const JobList jobs(command.job, command.job_file);
    const std::optional<std::filesystem::path>& report_file = command.job.options.report;
    if (report_file) {
        check_report_path(command, *report_file);
    }

    const InterruptionGuard guard;
    Batch batch(command);
    std::exception_ptr stop;
    try {
        batch.render(jobs);
    } catch (...) {
        // Pictures that are rendered get written, whatever ends the batch.
        stop = std::current_exception();
    }
    batch.finish_writes(0);

    BatchReport report = batch.report();
    report.seconds["total"] = whole.seconds();
    if (report_file) {
        write_file(*report_file, json_text(report));
    }
    const std::string summary =
        fmt::format("{} rendered, {} finished already, {} failed, in {}{}", report.rendered,
                    report.skipped, report.failures.size(), format_duration(whole.seconds()),
                    report.device.empty() ? "" : " on " + report.device);
    if (stop) {
        if (!report.device.empty()) {
            print_message(summary);
        }
        std::rethrow_exception(stop);
    }
    if (batch.has_lacked_memory()) {
        throw BudgetError(summary);
    }
    if (!report.failures.empty()) {
        throw InputError(summary);
    }
    print_message(summary);
}

} // namespace luxel::cli
