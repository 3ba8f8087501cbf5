#include "io/obj/tidy.hpp"

#include "luxel/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <span>

namespace luxel::io::obj {
namespace {

using Words = std::span<const std::string_view>;

constexpr std::size_t longest_quote = 40;
constexpr std::array<std::string_view, 3> zero_vector{"0", "0", "0"};

/// Removes the first line from `text`, and adds its words. Returns whether the line is continued.
bool take_line(std::string_view& text, std::vector<std::string_view>& words) {
    constexpr std::string_view blanks = " \t";
    const auto line_end =
        std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
    std::string_view line(text.begin(), line_end);
    text.remove_prefix(line.size());
    text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));

    line = line.substr(0, line.find_last_not_of(blanks) + 1);
    const bool continued = line.ends_with('\\');
    line.remove_suffix(continued ? 1 : 0);
    for (std::size_t start = line.find_first_not_of(blanks); start != std::string_view::npos;) {
        // A name such as "Material #25" holds no comment.
        const bool in_name =
            !words.empty() && (words.front() == "usemtl" || words.front() == "newmtl");
        if (line[start] == '#' && !in_name) {
            return false;
        }
        const std::size_t end = line.find_first_of(blanks, start);
        words.push_back(line.substr(start, end - start));
        start = line.find_first_not_of(blanks, end);
    }
    return continued;
}

/// Calls `visit` with the keyword and arguments of each statement.
template <typename Visit> void for_each_statement(std::string_view text, const Visit& visit) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    if (text.substr(0, text.find_last_not_of('\0')).find('\0') != std::string_view::npos) {
        throw InputError("it is not plain text; save it as UTF-8");
    }
    std::vector<std::string_view> words;
    for (std::size_t line = 1; !text.empty(); ++line) {
        words.clear();
        while (take_line(text, words)) {
            ++line;
        }
        try {
            if (!words.empty()) {
                visit(words.front(), Words(words).subspan(1));
            }
        } catch (const InputError& error) {
            throw InputError(fmt::format("line {}: {}", line, error.what()));
        }
    }
}

template <typename Number> Number parse(std::string_view word, std::string_view kind) {
    Number number{};
    const char* end = word.data() + word.size();
    const auto [stop, error] =
        std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, number);
    const bool fits = std::abs(static_cast<double>(number)) <= std::numeric_limits<float>::max();
    if (error != std::errc() || stop != end || !fits) {
        throw InputError(fmt::format("{:?} is not {}", word.substr(0, longest_quote), kind));
    }
    return number;
}

/// As the C libraries of Linux and Windows print it.
bool is_not_a_number(std::string_view word) {
    return word.find("nan") != std::string_view::npos || word.find("1.#") != std::string_view::npos;
}

void check_numbers(std::string_view keyword, Words words, std::size_t fewest) {
    if (words.size() < fewest) {
        throw InputError(
            fmt::format("{} has {} numbers and needs {}", keyword, words.size(), fewest));
    }
    for (const std::string_view word : words) {
        parse<double>(word, "a finite number");
    }
}

std::string encoded_name(Words words) {
    std::string name;
    for (const char letter : fmt::format("{}", fmt::join(words, " "))) {
        name += letter == ' '    ? "%20"
                : letter == '%'  ? "%25"
                : letter == '\\' ? "%5C"
                                 : std::string(1, letter);
    }
    return name;
}

void add_statement(std::string& text, std::string_view keyword, Words words) {
    text += keyword;
    for (const std::string_view word : words) {
        text += ' ';
        text += word;
    }
    text += '\n';
}

/// The lists that a corner indexes, in the order of `v/vt/vn`.
struct VertexList {
    std::string_view keyword;
    std::size_t fewest_numbers = 0;
    std::int64_t size = 0;
    /// A face may come before the vertices that it uses.
    std::int64_t highest_index = 0;
};

void check_corner(std::string_view corner, std::span<VertexList> lists) {
    for (VertexList& list : lists) {
        const std::string_view word = corner.substr(0, corner.find('/'));
        corner.remove_prefix(std::min(word.size() + 1, corner.size()));
        if (word.empty() && list.keyword != "v") {
            continue;
        }
        const std::int64_t index = parse<int>(word, "an index");
        if (index == 0 || index < -list.size) {
            throw InputError(fmt::format("the {} index {} is out of range", list.keyword, index));
        }
        list.highest_index = std::max(list.highest_index, index);
    }
}

bool is_any_of(std::string_view keyword, std::initializer_list<std::string_view> keywords) {
    return std::ranges::count(keywords, keyword) > 0;
}

} // namespace

TidyObj tidy_obj(std::string_view text) {
    TidyObj tidy;
    std::array lists{VertexList{"v", 3}, VertexList{"vt", 1}, VertexList{"vn", 3}};
    for_each_statement(text, [&](std::string_view keyword, Words words) {
        if (auto* list = std::ranges::find(lists, keyword, &VertexList::keyword);
            list != lists.end()) {
            if (keyword == "vn" && std::ranges::any_of(words, is_not_a_number)) {
                // Exporters write these for degenerate faces. Zero normals shade flat.
                words = zero_vector;
            }
            check_numbers(keyword, words, list->fewest_numbers);
            ++list->size;
            add_statement(tidy.text, keyword, words);
        } else if (keyword == "f" && words.size() >= 3) {
            for (const std::string_view corner : words) {
                check_corner(corner, lists);
            }
            tidy.corner_counts.push_back(static_cast<std::uint32_t>(words.size()));
            add_statement(tidy.text, keyword, words);
        } else if (is_any_of(keyword, {"usemtl", "mtllib"}) && !words.empty()) {
            tidy.text += fmt::format("{} {}\n", keyword, encoded_name(words));
            if (keyword == "usemtl") {
                tidy.material_names.insert(encoded_name(words));
            }
        } else if (keyword == "s") {
            add_statement(tidy.text, keyword, words);
        } else if (is_any_of(keyword, {"p", "l", "f"})) {
            tidy.has_points_or_lines = true;
        } else if (keyword == "surf") {
            throw InputError("free-form surfaces cannot be read; export polygons");
        }
    });
    for (const VertexList& list : lists) {
        if (list.highest_index > list.size) {
            throw InputError(fmt::format("the {} index {} is out of range: there are {}",
                                         list.keyword, list.highest_index, list.size));
        }
    }
    return tidy;
}

std::string tidy_mtl(std::string_view text) {
    std::string tidy;
    for_each_statement(text, [&](std::string_view keyword, Words words) {
        const bool is_color = is_any_of(keyword, {"Kd", "Ks", "Ke", "Tf"});
        if (is_color ||
            is_any_of(keyword, {"illum", "Ns", "Ni", "d", "Tr", "Pr", "Pm", "Ps", "Pc", "Pcr"})) {
            check_numbers(keyword, words, is_color && words.size() > 1 ? 3 : 1);
        }
        if (keyword == "newmtl") {
            tidy += fmt::format("newmtl {}\n", encoded_name(words));
        } else if (is_color && words.size() == 1) {
            add_statement(tidy, keyword, std::array{words[0], words[0], words[0]});
        } else {
            add_statement(tidy, keyword, words);
        }
        tidy += fmt::format("{}{} 1\n", given_mark, keyword);
    });
    return tidy;
}

} // namespace luxel::io::obj
