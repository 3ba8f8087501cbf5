#pragma once

#include <exception>
#include <functional>
#include <string_view>

namespace luxel::cli {

/// What a std::bad_alloc means to a user.
inline constexpr std::string_view out_of_host_memory =
    "out of host memory; try a smaller --size or scene, fewer AOVs or no denoiser, or give the "
    "process more memory";

/// Runs `body` with the library's log on standard error. If it throws, on any thread, that ends the
/// process through `end_with`.
void run_program(const std::function<void()>& body);

/// Prints the cause, and ends the process with the status for that kind of error.
[[noreturn]] void end_with(const std::exception_ptr& failure);

} // namespace luxel::cli
