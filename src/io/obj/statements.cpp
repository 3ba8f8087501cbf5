#include "io/obj/statements.hpp"

#include "io/error_context.hpp"
#include "io/input_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>

namespace luxel::io::obj {
namespace {

bool is_line_end(char letter) {
    return letter == '\n' || letter == '\r';
}

/// Control characters, such as the end-of-file mark of DOS, count as blanks.
bool is_in_word(char letter) {
    return static_cast<unsigned char>(letter) > ' ';
}

/// Adds the words of the first line of `text`, and removes it. Returns whether it is continued.
bool take_line(std::string_view& text, std::vector<std::string_view>& words) {
    const char* const end = text.data() + text.size();
    const char* next = text.data();
    bool continued = false;
    while (next != end && !is_line_end(*next)) {
        const char* const start = next++;
        if (!is_in_word(*start)) {
            continue;
        }
        // A name such as "Material #25" holds no comment.
        if (*start == '#' &&
            (words.empty() || (words[0] != "usemtl" && lowercase(words[0]) != "newmtl"))) {
            next = std::find_if(next, end, is_line_end);
            continued = false;
            break;
        }
        while (next != end && is_in_word(*next)) {
            ++next;
        }
        continued = words.emplace_back(start, next).back() == '\\';
    }
    text = {next, end};
    text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
    if (continued && words.back().size() == 1) {
        words.pop_back();
    } else if (continued) {
        words.back().remove_suffix(1);
    }
    return continued;
}

/// Within the range of a float.
std::optional<double> number_of(std::string_view word) {
    double number = 0.0;
    const char* end = word.data() + word.size();
    const auto [stop, error] =
        std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, number);
    const bool fits = std::abs(number) <= std::numeric_limits<float>::max();
    return error == std::errc() && stop == end && fits ? std::optional(number) : std::nullopt;
}

template <typename Number>
void read_as(std::string_view keyword, Words words, std::size_t fewest, std::span<Number> numbers) {
    if (words.size() < fewest) {
        throw InputError(
            fmt::format("{} has {} numbers and needs {}", keyword, words.size(), fewest));
    }
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::optional<double> number = number_of(words[index]);
        if (!number) {
            throw InputError(fmt::format("{} is not a finite number{}", in_quotes(words[index]),
                                         words[index].find(',') != std::string_view::npos
                                             ? "; write decimals with a point"
                                             : ""));
        }
        if (index < numbers.size()) {
            numbers[index] = static_cast<Number>(*number);
        }
    }
}

} // namespace

std::string_view text_of(std::string_view file) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    file.remove_prefix(file.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    file = file.substr(0, file.find_last_not_of('\0') + 1);
    if (file.find('\0') != std::string_view::npos) {
        throw InputError("it is not plain text; save it as UTF-8");
    }
    return file;
}

std::string_view take_statements(std::string_view& text, std::size_t size) {
    // Whatever came before, a statement ends with a line whose last word does not continue it.
    char last = '\\';
    const auto end = std::ranges::find_if(text.substr(std::min(size, text.size())).begin(),
                                          text.end(), [&](char letter) {
                                              last = is_in_word(letter) ? letter : last;
                                              return is_line_end(letter) && last != '\\';
                                          });
    const std::string_view taken(text.begin(), end);
    text.remove_prefix(taken.size());
    return taken;
}

void take_statement(std::string_view& text, std::vector<std::string_view>& words) {
    words.clear();
    while (take_line(text, words)) {
    }
}

void refuse_line(std::string_view text, std::string_view word, std::string_view cause) {
    const std::string_view before(text.data(), word.data());
    const auto ends = std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    throw InputError(fmt::format("line {}: {}", ends + 1, cause));
}

bool is_number(std::string_view word) {
    return number_of(word).has_value();
}

void read_numbers(std::string_view keyword, Words words, std::size_t fewest,
                  std::span<float> numbers) {
    read_as(keyword, words, fewest, numbers);
}

void read_numbers(std::string_view keyword, Words words, std::size_t fewest,
                  std::span<double> numbers) {
    read_as(keyword, words, fewest, numbers);
}

std::string material_name(Words words) {
    return fmt::format("{}", fmt::join(words, " "));
}

std::string file_name(Words words) {
    std::string name;
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (index > 0) {
            const std::string_view gap(std::to_address(words[index - 1].end()),
                                       words[index].data());
            name += gap.find_first_not_of(' ') == std::string_view::npos ? gap : " ";
        }
        name += words[index];
    }
    const bool is_quoted = name.size() > 2 && name.front() == '"' && name.back() == '"';
    return is_quoted ? name.substr(1, name.size() - 2) : name;
}

} // namespace luxel::io::obj
