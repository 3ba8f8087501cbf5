#include "batch/conveyor.hpp"
#include "batch/feed.hpp"
#include "batch/job_list.hpp"
#include "batch/report.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "idle_options.hpp"
#include "interruption.hpp"
#include "job.hpp"
#include "luxel/error.hpp"
#include "luxel/output_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <utility>

namespace luxel::cli {
namespace {

/// Throws only what would spoil the other items too.
void render(Feed feed, Conveyor& conveyor, BatchReport& report) {
    while (std::optional<Item> item = report.time("load", [&] { return feed.next(); })) {
        std::optional<Shot> shot;
        const auto failure = failure_of(
            item->label, [&] { shot = report.time("load", [&] { return item->shot.get(); }); });
        if (failure) {
            report.announce(*failure);
        }
        if (shot) {
            conveyor.add(std::move(item->label), item->share, std::move(*shot));
        } else {
            report.skipped += failure ? 0 : 1;
            conveyor.pass_over(item->share);
        }
        if (is_interrupted()) {
            throw Interrupted("stopped");
        }
    }
    conveyor.finish();
}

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
    check_replaces_only_a_report(report);
}

} // namespace

void run(const BatchCommand& command) {
    const Stopwatch whole;
    const JobList jobs(command.job, command.job_file);
    if (!command.job_file) {
        check_display_options(command.job.options.choices, output_path(jobs.at(0), {}));
    }
    const std::optional<std::filesystem::path>& report_file = command.job.options.report;
    if (report_file) {
        check_report_path(command, *report_file);
    }

    const InterruptionGuard guard;
    BatchReport report;
    Conveyor conveyor(command.job.options, command.checkpoint.seconds, report);
    std::exception_ptr stop;
    try {
        render(Feed(jobs, command.shard, command.overwrites), conveyor, report);
    } catch (...) {
        stop = std::current_exception();
        conveyor.stop();
    }

    report.seconds["total"] = whole.seconds();
    if (report_file) {
        if (const auto failure = failure_of(report_file->string(),
                                            [&] { write_file(*report_file, json_text(report)); })) {
            report.announce(*failure);
        }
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
    if (std::ranges::any_of(report.failures, &BatchReport::Failure::lacks_memory)) {
        throw BudgetError(summary);
    }
    if (!report.failures.empty()) {
        throw InputError(summary);
    }
    print_message(summary);
}

} // namespace luxel::cli
