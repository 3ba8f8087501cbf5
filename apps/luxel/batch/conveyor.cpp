#include "batch/conveyor.hpp"

#include "batch/record.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <utility>

namespace luxel::cli {
namespace {

constexpr std::size_t most_writes = 8;
constexpr std::size_t most_waiting_pixels = 32 << 20;

std::size_t pixels_of(const Shot& shot) {
    return std::size_t{shot.setup.settings.width} * shot.setup.settings.height;
}

/// Several would take much memory, and gain little from overlapping.
bool is_large(const Shot& shot) {
    return shot.has_large_scene || pixels_of(shot) > most_waiting_pixels / most_writes;
}

/// The record goes first: should the process die in between, the files still count as a batch's
/// own.
void write_shot(const Shot& shot, const Picture& picture, const Checkpoint& checkpoint) {
    std::vector<EncodedFile> files = encode_picture(picture, shot.request.file);
    files.insert(files.begin(), encode_record(shot, picture, files));
    // Waiting for the disk would take longer than a thumbnail does.
    write_files(files, checkpoint.is_ours() ? Durable::all : Durable::replacements);
    checkpoint.remove();
}

} // namespace

Conveyor::Conveyor(const RenderOptions& options, std::optional<double> checkpoint_seconds,
                   BatchReport& report)
    : options_(&options), checkpoint_seconds_(checkpoint_seconds), report_(&report) {}

void Conveyor::add(std::string label, double share, Shot shot) {
    if (!device_) {
        device_ = report_->time("open", [&] { return open_without_fallback(options_->device); });
        report_->device = device_->info().name;
        bar_.emplace("rendering");
    }
    const Checkpoint checkpoint(shot.request.file, checkpoint_seconds_);
    begin(std::make_unique<Take>(std::move(label), share, std::move(shot), checkpoint));
    retake_crowded_out();
}

/// Another picture of the same files stays in the studio that has their scene.
bool Conveyor::can_overlap(const Shot& shot) const {
    return !studios_.empty() && most_studios_ > 1 && shot.scene_files != last_files_ &&
           !is_large(shot) && !was_last_large_;
}

void Conveyor::begin(OwnedTake take) {
    if (can_overlap(take->shot)) {
        last_studio_ = (last_studio_ + 1) % most_studios_;
    } else {
        sample_waiting();
    }
    last_files_ = take->shot.scene_files;
    was_last_large_ = is_large(take->shot);
    if (last_studio_ == studios_.size()) {
        studios_.emplace_back(*device_, options_->tracer, *report_);
    }
    if (const auto read = reads_.extract(last_studio_)) {
        read.mapped().wait();
    }
    take->studio = last_studio_;
    take->step = std::async(std::launch::async, &Studio::build, &studios_[take->studio],
                            std::cref(take->shot));
    sample_waiting();
    waiting_ = std::move(take);
    if (waiting_->shot.has_large_scene) {
        // Else the next would load while the studio holds this one and the last.
        sample_waiting();
    }
}

void Conveyor::sample_waiting() {
    OwnedTake take = std::move(waiting_);
    if (!take) {
        return;
    }
    ++started_;
    const double share = take->share;
    if (attempt(take, [&] { sample(*take); })) {
        const std::size_t to_leave = most_waiting_pixels / pixels_of(take->shot);
        start_write(*writes_.emplace_back(std::move(take)));
        finish_writes(std::clamp<std::size_t>(to_leave, 1, most_writes));
    }
    share_rendered_ += share;
}

void Conveyor::sample(Take& take) {
    take.step.get();
    studios_[take.studio].sample(take.shot, take.checkpoint, [&](double done) {
        finish_writes(most_writes);
        bar_->set_label(fmt::format("picture {}", report_->skipped + started_));
        bar_->show(
            std::clamp((share_rendered_ + (done * take.share)) / share_to_render_, 0.0, 1.0));
    });
}

void Conveyor::start_write(Take& take) {
    std::shared_future<Picture>& read = reads_[take.studio];
    read =
        std::async(std::launch::async, &Studio::read, &studios_[take.studio], std::cref(take.shot));
    take.step = std::async(std::launch::async, [&take, read] {
        write_shot(take.shot, read.get(), take.checkpoint);
        // The take may not be collected until the next scenes are loaded.
        const Shot released = std::move(take.shot);
    });
}

void Conveyor::finish_writes(std::size_t to_leave) {
    const auto has_ended = [](const OwnedTake& take) {
        return take->step.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    while (writes_.size() > to_leave || (!writes_.empty() && has_ended(writes_.front()))) {
        OwnedTake take = std::move(writes_.front());
        writes_.pop_front();
        if (attempt(take, [&] { report_->time("write", [&] { take->step.get(); }); })) {
            ++report_->rendered;
            report_->memory = device_->memory();
        }
    }
}

/// From then on, pictures go one by one.
void Conveyor::retake_crowded_out() {
    if (crowded_out_.empty()) {
        return;
    }
    sample_waiting();
    finish_writes(0);
    reads_.clear();
    studios_.clear();
    most_studios_ = 1;
    last_studio_ = 0;
    for (OwnedTake& take : std::exchange(crowded_out_, {})) {
        --started_;
        share_rendered_ -= take->share;
        begin(std::move(take));
    }
}

void Conveyor::finish() {
    while (waiting_ || !writes_.empty()) {
        sample_waiting();
        finish_writes(0);
        retake_crowded_out();
    }
}

void Conveyor::stop() noexcept {
    waiting_.reset();
    while (!writes_.empty()) {
        try {
            finish_writes(0);
        } catch (const DeviceLostError&) {
            // Each picture that was not read back would say the same.
            continue;
        } catch (const std::exception& error) {
            print_message(fmt::format("error: {}", error.what()));
        }
    }
}

bool Conveyor::attempt(OwnedTake& take, const std::function<void()>& work) {
    const std::optional<BatchReport::Failure> failure = failure_of(take->label, work);
    if (failure && failure->lacks_memory && studios_.size() > 1) {
        crowded_out_.push_back(std::move(take));
    } else if (failure) {
        report_->announce(*failure);
    }
    return !failure;
}

} // namespace luxel::cli
