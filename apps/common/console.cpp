#include "console.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cwchar>
#include <locale>
#include <system_error>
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

/// The cause of the first write to standard output that failed.
int output_error = 0;

void note_output(bool has_succeeded) {
    if (!has_succeeded && output_error == 0) {
        output_error = errno;
    }
}

/// Control characters, and those that break a line or change its direction.
bool steers_text(char32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x61c || code == 0x200e ||
           code == 0x200f || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

/// The first character, and its length in bytes. That is 0 if the text does not start as UTF-8.
std::pair<char32_t, std::size_t> first_character(std::string_view text) {
    static const auto& utf8 =
        std::use_facet<std::codecvt<char32_t, char, std::mbstate_t>>(std::locale::classic());
    std::mbstate_t state{};
    char32_t code = 0;
    char32_t* written = nullptr;
    const char* read = nullptr;
    utf8.in(state, text.data(), text.data() + text.size(), read, &code, &code + 1, written);
    return {code, read - text.data()};
}

std::string escaped(std::uint32_t code) {
    return code <= UINT8_MAX ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
}

} // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto [code, length] = first_character(text);
        if (length == 0) {
            result += escaped(static_cast<unsigned char>(text.front()));
        } else if (steers_text(code)) {
            result += escaped(code);
        } else {
            result += text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

void write_output(std::string_view text) {
    note_output(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}

void finish_output() {
    note_output(std::fflush(stdout) == 0);
    if (output_error != 0) {
        throw InputError("standard output: cannot write: " +
                         std::generic_category().message(output_error));
    }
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
            print_output("{:{}}  ", printable(row[column]), widths[column]);
        }
        print_output("{}\n", printable(row.back()));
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
