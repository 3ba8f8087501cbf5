#pragma once

#include "luxel/stopwatch.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace luxel::cli {

/// Escapes control characters, so that text from a file can neither break a line nor steer the
/// terminal.
[[nodiscard]] std::string printable(std::string_view text);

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
