#include "batch/job_list.hpp"

#include "batch/job_line.hpp"
#include "luxel/error.hpp"
#include "picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <span>
#include <string_view>
#include <system_error>
#include <unordered_map>
#include <utility>

namespace luxel::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

fs::path full_path(const fs::path& file) {
    return fs::absolute(file).lexically_normal();
}

fs::path common_folder(const std::vector<fs::path>& files) {
    fs::path folder = full_path(files.front()).parent_path();
    for (const fs::path& file : files) {
        const fs::path other = full_path(file).parent_path();
        while (std::ranges::mismatch(folder, other).in1 != folder.end()) {
            folder = folder.parent_path();
        }
    }
    return folder;
}

} // namespace

JobList::JobList(BatchJob common, const std::optional<fs::path>& job_file)
    : common_(std::move(common)), job_file_(job_file) {
    common_.options.choices.mode = Mode::reference;
    if (job_file_) {
        list_lines();
    } else {
        list_files();
    }
    refuse_shared_outputs();
    if (!job_file_ && !refusals_.empty()) {
        throw InputError(refusals_.begin()->second);
    }
}

/// A name keeps the folders, and if need be the extension, that tell its file from the others.
void JobList::list_files() {
    const std::vector<fs::path> files = std::exchange(common_.options.scene.files, {});
    if (files.empty()) {
        entries_.push_back({.name = "street"});
        return;
    }
    const fs::path folder = common_folder(files);
    const auto stem = [](fs::path name) { return name.replace_extension().string(); };
    std::unordered_map<std::string, int> uses;
    for (const fs::path& file : files) {
        entries_.push_back({.name = full_path(file).lexically_relative(folder), .source = file});
        ++uses[stem(entries_.back().name)];
    }
    for (Entry& entry : entries_) {
        // The stem of "...vox" would lead out of the folder.
        if (uses[stem(entry.name)] == 1 && fs::path(entry.name).stem() != "..") {
            entry.name = stem(entry.name);
        }
    }
}

void JobList::list_lines() {
    check_consistency(common_.options);
    common_.has_masks = true;
    std::ifstream file;
    if (*job_file_ != "-") {
        file.open(*job_file_);
    }
    std::istream& stream = *job_file_ == "-" ? std::cin : file;
    std::string line;
    for (std::size_t number = 1; std::getline(stream, line); ++number) {
        if (line.find('\0') != std::string::npos) {
            throw InputError(
                fmt::format("{}: it is not UTF-8 text; save it as that", job_file_->string()));
        }
        if (line.starts_with(byte_order_mark)) {
            line.erase(0, byte_order_mark.size());
        }
        if (line.find_first_not_of(" \t\r") != std::string::npos) {
            entries_.push_back({.name = fmt::format("{:06}", number), .source = line});
        }
    }
    if (!stream.eof()) {
        throw InputError(fmt::format("{}: cannot read: {}", job_file_->string(),
                                     std::generic_category().message(errno)));
    }
    if (entries_.empty()) {
        throw InputError(fmt::format("{}: it holds no job", job_file_->string()));
    }
}

/// Among all workers' jobs, since none could see that another has replaced its picture.
void JobList::refuse_shared_outputs() {
    std::unordered_map<std::string, std::size_t> writers;
    const auto claim = [&](const fs::path& output, std::size_t index, std::string_view remedy) {
        if (const auto [writer, is_new] = writers.emplace(full_path(output), index); !is_new) {
            throw InputError(fmt::format("{} is the output of {} already; {}", output.string(),
                                         label(writer->second), remedy));
        }
    };
    for (std::size_t index = 0; index < size(); ++index) {
        try {
            const BatchJob job = at(index);
            const std::uint64_t count = picture_count(job.views);
            for (std::uint64_t picture = 0; picture < count; ++picture) {
                const std::vector<fs::path> outputs =
                    picture_paths({.file = output_path(job, place_at(job.views, picture)),
                                   .aovs = job.options.aovs});
                claim(outputs.front(), index, "a pattern with {name} gives each its own");
                for (const fs::path& layer : std::span(outputs).subspan(1)) {
                    claim(layer, index,
                          "pictures with masks or AOVs must differ in more than their extension");
                }
            }
        } catch (const InputError& error) {
            refusals_[index] = error.what();
        }
    }
}

BatchJob JobList::at(std::size_t index) const {
    if (refusals_.contains(index)) {
        throw InputError(refusals_.at(index));
    }
    const Entry& entry = entries_.at(index);
    BatchJob job = common_;
    job.name = entry.name;
    if (job_file_) {
        job.file = *job_file_;
        job = with_job_line(std::move(job), entry.source);
    } else if (!entry.source.empty()) {
        job.options.scene.files = {entry.source};
        job.scene_key = entry.source;
    }
    if (job.has_masks) {
        job.options.aovs.insert({Aov::instance, Aov::material});
    }
    check_consistency(job);
    return job;
}

std::string JobList::label(std::size_t index) const {
    const Entry& entry = entries_.at(index);
    if (job_file_) {
        return fmt::format("{}, line {}", job_file_->string(), std::stoull(entry.name));
    }
    return entry.source.empty() ? entry.name : entry.source;
}

} // namespace luxel::cli
