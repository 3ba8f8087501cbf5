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

constexpr double seconds_between_draws = 0.1;
constexpr double seconds_between_lines = 15.0;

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

std::string format_duration(double seconds) {
    const long whole = std::lround(std::min(seconds, 1e15));
    if (whole >= 3600) {
        return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
    }
    if (whole >= 60) {
        return fmt::format("{} min {} s", whole / 60, whole % 60);
    }
    return fmt::format("{:.{}f} s", seconds, seconds < 10.0 ? 1 : 0);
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

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), next_draw_seconds_(on_terminal() ? 0.0 : seconds_between_lines) {
    show(0.0);
}

ProgressBar::~ProgressBar() {
    write_status("");
}

void ProgressBar::show(double fraction) {
    const double elapsed = stopwatch_.seconds();
    if (elapsed < next_draw_seconds_) {
        return;
    }
    std::string progress = fmt::format("{:.0f}%", 100.0 * fraction);
    if (fraction > 0.0) {
        progress +=
            fmt::format(", {} left", format_duration(elapsed * (1.0 - fraction) / fraction));
    }
    if (on_terminal()) {
        constexpr std::size_t width = 24;
        const std::string filled(std::lround(fraction * width), '#');
        write_status(fmt::format("{} [{:{}}] {}", label_, filled, width, progress));
        next_draw_seconds_ = elapsed + seconds_between_draws;
    } else {
        // Lines thin out, so that a day's run logs about a hundred.
        print_message(fmt::format("{}: {}", label_, progress));
        next_draw_seconds_ = elapsed + std::max(seconds_between_lines, elapsed / 16.0);
    }
}

} // namespace luxel::cli
