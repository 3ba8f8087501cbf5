#pragma once

#include "luxel/stopwatch.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace luxel::cli {

/// Escapes control characters, changes of direction and bytes that are not UTF-8, so that text from
/// a file can neither break a line nor steer the terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// On standard output. A failure waits for `finish_output`, so that a command's files are still
/// written.
void write_output(std::string_view text);

template <typename... Values>
void print_output(fmt::format_string<Values...> pattern, Values&&... values) {
    write_output(fmt::format(pattern, std::forward<Values>(values)...));
}

/// Throws an InputError unless all of that has arrived.
void finish_output();

/// One line on standard error.
void print_message(std::string_view message);

/// In decimal units, as 12.2 MB.
[[nodiscard]] std::string format_bytes(std::uint64_t bytes);

/// As 12 s, 3 min 20 s or 2 h 5 min.
[[nodiscard]] std::string format_duration(double seconds);

using TableRow = std::vector<std::string>;

/// Aligned columns on standard output. A row's last cell may run past its column.
void print_table(const std::vector<TableRow>& rows);

/// On standard error. On a terminal it is erased at the end, and a log gets a line now and then.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void set_label(std::string label) { label_ = std::move(label); }
    void show(double fraction);

private:
    std::string label_;
    Stopwatch stopwatch_;
    double next_draw_seconds_;
};

} // namespace luxel::cli
