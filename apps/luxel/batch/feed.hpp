#pragma once

#include "batch/job_list.hpp"
#include "batch/series.hpp"
#include "batch/shot.hpp"
#include "shard.hpp"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace luxel::cli {

/// A picture on its way to the device, or a job that failed before its pictures were known.
struct Item {
    std::string label;
    /// Of this worker's work.
    double share = 0.0;
    /// Gives none if the picture is finished already, and throws what preparing it did.
    std::future<std::optional<Shot>> shot;
};

/// Hands out a worker's items in order, and loads and prepares the next few on other threads.
class Feed {
public:
    /// `jobs` must outlive it.
    Feed(const JobList& jobs, const Shard& shard, bool overwrites);

    /// None at the end.
    [[nodiscard]] std::optional<Item> next();

private:
    /// Lets jobs that follow each other share what the first of them loads.
    template <typename Value> class Latest {
    public:
        std::shared_future<Value> get(const std::string& key, std::function<Value()> load) {
            if (std::exchange(key_, key) != key) {
                value_ = std::async(std::launch::deferred, std::move(load));
            }
            return value_;
        }

    private:
        std::optional<std::string> key_;
        std::shared_future<Value> value_;
    };

    using SharedSeries = std::shared_ptr<const Series>;
    struct Loading {
        std::uint64_t job = 0;
        std::future<SharedSeries> series;
        bool may_be_large = false;
    };

    /// How many scenes are loaded, and how many items prepared, before they are needed.
    [[nodiscard]] std::size_t depth() const;
    void start_loads(std::size_t most);
    [[nodiscard]] std::future<SharedSeries> start_load(BatchJob job);
    void open_next_series();
    void start_item();

    const JobList* jobs_;
    Shard shard_;
    bool overwrites_;
    Range unloaded_jobs_;
    /// Of any one recent scene: it halves with each.
    std::optional<std::uint64_t> most_bytes_;
    Latest<Source> source_;
    Latest<Sky> sky_;
    std::deque<Loading> loads_;

    std::uint64_t open_job_ = 0;
    SharedSeries open_series_;
    Range unstarted_items_;
    std::deque<Item> items_;
};

} // namespace luxel::cli
