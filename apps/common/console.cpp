#include "console.hpp"

#include <fmt/core.h>

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <utility>

namespace luxel::cli {
namespace {

bool on_terminal() {
    return isatty(STDERR_FILENO) == 1;
}

/// Replaces the progress bar, if there is one.
void write_status(std::string_view text) {
    std::fputs(fmt::format("{}{}", on_terminal() ? "\r\x1b[K" : "", text).c_str(), stderr);
}

/// Whether the text begins with one of U+0080 to U+009F, which some terminals obey.
bool starts_with_c1_control(std::string_view text) {
    return text >= "\xc2\x80" && text < "\xc2\xa0";
}

} // namespace

std::string printable(std::string_view text) {
    std::string result;
    for (; !text.empty(); text.remove_prefix(1)) {
        const bool c1_control = starts_with_c1_control(text);
        if (c1_control) {
            text.remove_prefix(1);
        }
        const auto byte = static_cast<unsigned char>(text.front());
        if (c1_control || std::iscntrl(byte) != 0) {
            result += fmt::format("\\x{:02x}", byte);
        } else {
            result += text.front();
        }
    }
    return result;
}

void print_message(std::string_view message) {
    write_status(fmt::format("luxel: {}\n", printable(message)));
}

std::string format_bytes(std::uint64_t bytes) {
    const auto amount = static_cast<double>(bytes);
    if (amount >= 1e9) {
        return fmt::format("{:.2f} GB", amount / 1e9);
    }
    return amount >= 1e6 ? fmt::format("{:.1f} MB", amount / 1e6)
                         : fmt::format("{:.1f} kB", amount / 1e3);
}

void print_table(const std::vector<TableRow>& rows) {
    std::vector<std::size_t> widths;
    for (const TableRow& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            widths[column] = std::max(widths[column], printable(row[column]).size());
        }
    }
    for (const TableRow& row : rows) {
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            fmt::print("{:{}}  ", printable(row[column]), widths[column]);
        }
        fmt::print("{}\n", printable(row.back()));
    }
}

ProgressBar::ProgressBar(std::string label) : label_(std::move(label)) {
    show(0.0);
}

ProgressBar::~ProgressBar() {
    write_status("");
}

void ProgressBar::show(double fraction) {
    constexpr std::size_t width = 24;
    constexpr double seconds_between_draws = 0.1;
    const double elapsed = stopwatch_.seconds();
    if (elapsed < next_draw_seconds_ || !on_terminal()) {
        return;
    }
    next_draw_seconds_ = elapsed + seconds_between_draws;
    const std::string filled(std::lround(fraction * width), '#');
    const std::string remaining =
        fraction > 0.0 ? fmt::format(", {:.0f} s left", elapsed * (1.0 - fraction) / fraction) : "";
    write_status(
        fmt::format("{} [{:{}}] {:.0f}%{}", label_, filled, width, 100.0 * fraction, remaining));
}

} // namespace luxel::cli
