#include "batch/feed.hpp"

#include "batch/record.hpp"
#include "console.hpp"
#include "job.hpp"
#include "luxel/error.hpp"
#include "luxel/sky_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <system_error>
#include <thread>

namespace luxel::cli {
namespace {

namespace fs = std::filesystem;

template <typename Value> std::future<Value> as_failed(const std::exception_ptr& error) {
    std::promise<Value> promise;
    promise.set_exception(error);
    return promise.get_future();
}

/// A pattern may reach any file, such as a texture of a model that is not loaded yet. An empty
/// one is what a power cut leaves.
void check_are_free(const std::vector<fs::path>& outputs) {
    for (const fs::path& output : outputs) {
        if (std::error_code missing;
            fs::exists(output, missing) && !fs::is_empty(output, missing)) {
            throw InputError(fmt::format(
                "{} exists, and is not as a batch wrote it for this scene; --overwrite replaces it",
                output.string()));
        }
    }
}

/// A video made of the folder would go on into them.
void warn_of_leftovers(const Series& series) {
    for (const fs::path& output : series.outputs_past_the_end()) {
        if (std::error_code missing; fs::exists(output, missing)) {
            print_message(fmt::format("warning: {} lies past the end of this sequence; it and any "
                                      "that follow it are not from this run, and are left alone",
                                      output.string()));
        }
    }
}

std::optional<Shot> prepare(const Series& series, std::uint64_t index, bool overwrites) {
    if (index + 1 == series.size()) {
        warn_of_leftovers(series);
    }
    Shot shot = series.shot(index);
    const Standing standing = standing_of(shot);
    if (standing.is_finished && !overwrites) {
        return std::nullopt;
    }
    std::vector<fs::path> outputs = picture_paths(shot.request);
    outputs.push_back(record_path(shot.request.file));
    // If this fails, the check says why.
    std::error_code ignored;
    fs::create_directories(shot.request.file.parent_path(), ignored);
    check_outputs(outputs, series.files());
    if (!overwrites) {
        std::erase_if(outputs, [&](const fs::path& output) {
            return std::ranges::count(standing.own_files, output) > 0;
        });
        check_are_free(outputs);
    }
    shot.replaced_checksums = standing.checksums;
    return shot;
}

} // namespace

Feed::Feed(const JobList& jobs, const Shard& shard, bool overwrites)
    : jobs_(&jobs), shard_(shard), overwrites_(overwrites),
      unloaded_jobs_(shard.jobs_among(jobs.size())) {}

std::optional<Item> Feed::next() {
    while (items_.size() <= depth()) {
        if (unstarted_items_.size() > 0) {
            start_item();
            continue;
        }
        start_loads(std::max<std::size_t>(depth(), 1));
        if (loads_.empty() ||
            (!items_.empty() && loads_.front().series.wait_for(std::chrono::seconds(0)) !=
                                    std::future_status::ready)) {
            break;
        }
        open_next_series();
    }
    start_loads(depth());
    if (items_.empty()) {
        return std::nullopt;
    }
    Item item = std::move(items_.front());
    items_.pop_front();
    return item;
}

std::size_t Feed::depth() const {
    const std::uint64_t threads = std::clamp(std::thread::hardware_concurrency(), 2U, 8U);
    return most_bytes_ ? std::min(large_scene_bytes / (*most_bytes_ + 1), threads) : 1;
}

/// One that may be large is measured before another starts.
void Feed::start_loads(std::size_t most) {
    while (loads_.size() < most && unloaded_jobs_.size() > 0 &&
           (loads_.empty() || !loads_.back().may_be_large)) {
        const std::uint64_t index = unloaded_jobs_.begin++;
        try {
            const BatchJob job = jobs_->at(index);
            loads_.push_back({index, start_load(job), may_be_large(job)});
        } catch (const InputError&) {
            loads_.push_back({index, as_failed<SharedSeries>(std::current_exception())});
        }
    }
}

std::future<Feed::SharedSeries> Feed::start_load(BatchJob job) {
    const auto source = source_.get(job.scene_key, [job] { return load_source(job); });
    std::shared_future<Sky> sky;
    if (const fs::path* file = sky_file(job.options.environment)) {
        sky = sky_.get(*file, [path = *file] { return read_sky(path); });
    }
    return std::async(std::launch::async, [job, source, sky]() mutable {
        Source loaded = source.get();
        if (sky.valid()) {
            loaded.files.push_back(*sky_file(job.options.environment));
            job.options.environment.sky = sky.get();
        }
        return std::make_shared<const Series>(std::move(job), loaded);
    });
}

void Feed::open_next_series() {
    Loading loading = std::move(loads_.front());
    loads_.pop_front();
    open_job_ = loading.job;
    try {
        open_series_ = loading.series.get();
        most_bytes_ = std::max(most_bytes_.value_or(0) / 2, open_series_->scene_bytes());
        unstarted_items_ = shard_.items_of(open_job_, jobs_->size(), open_series_->size());
    } catch (...) {
        items_.push_back(
            {.label = jobs_->label(open_job_),
             .share = 1.0 / static_cast<double>(shard_.jobs_among(jobs_->size()).size()),
             .shot = as_failed<std::optional<Shot>>(std::current_exception())});
    }
}

void Feed::start_item() {
    const std::uint64_t index = unstarted_items_.begin++;
    const std::uint64_t count = open_series_->size();
    const std::string job = jobs_->label(open_job_);
    items_.push_back(
        {.label =
             count == 1 ? job : fmt::format("{}: {}", job, open_series_->output(index).string()),
         .share = shard_.count / static_cast<double>(jobs_->size() * count),
         .shot = std::async(std::launch::async,
                            [series = open_series_, index, overwrites = overwrites_] {
                                return prepare(*series, index, overwrites);
                            })});
}

} // namespace luxel::cli
