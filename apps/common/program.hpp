#pragma once

#include <functional>

namespace luxel::cli {

/// Runs `body` with the library's log on standard error. If it throws, prints the cause and ends
/// the process with the status for that kind of error.
void run_program(const std::function<void()>& body);

} // namespace luxel::cli
