#pragma once

#include "batch/batch_job.hpp"

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace luxel::cli {

/// A batch's jobs, in an order on which all workers agree. Each is made when it is asked for.
class JobList {
public:
    /// One job for each line of `job_file`, or without one for each of the files in `common`.
    /// Throws an InputError for what would spoil every job.
    JobList(BatchJob common, const std::optional<std::filesystem::path>& job_file);

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    /// Throws an InputError if the job makes no sense.
    [[nodiscard]] BatchJob at(std::size_t index) const;
    /// Its file, or its line.
    [[nodiscard]] std::string label(std::size_t index) const;

private:
    struct Entry {
        std::string name;
        /// A file, or a line of JSON.
        std::string source;
    };

    void list_files();
    void list_lines();
    void refuse_shared_outputs();

    BatchJob common_;
    std::optional<std::filesystem::path> job_file_;
    std::vector<Entry> entries_;
    std::map<std::size_t, std::string> refusals_;
};

} // namespace luxel::cli
