#pragma once

#include "batch/batch_job.hpp"

#include <string_view>

namespace luxel::cli {

/// `job`, changed as a line of JSON says. Throws an InputError that names the key.
[[nodiscard]] BatchJob with_job_line(BatchJob job, std::string_view line);

} // namespace luxel::cli
