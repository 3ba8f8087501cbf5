#pragma once

#include "luxel/error.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

// The syntax that OBJ and MTL files share.

namespace luxel::io::obj {

using Words = std::span<const std::string_view>;

/// Without its byte order mark. Throws an InputError for a file that is not text.
[[nodiscard]] std::string_view text_of(std::string_view file);

/// Removes whole statements of about `size` bytes from the front of `text`, and returns them.
[[nodiscard]] std::string_view take_statements(std::string_view& text, std::size_t size);

/// Removes a statement from the front of `text`. A blank line or a comment leaves no words.
void take_statement(std::string_view& text, std::vector<std::string_view>& words);

/// Throws an InputError that names the line of `text` on which `word` lies.
[[noreturn]] void refuse_line(std::string_view text, std::string_view word, std::string_view cause);

/// Calls `visit` with the keyword and arguments of each statement in `part` of `text`, and names
/// the line in any InputError that it throws.
template <typename Visit>
void for_each_statement(std::string_view text, std::string_view part, const Visit& visit) {
    std::vector<std::string_view> words;
    try {
        while (!part.empty()) {
            take_statement(part, words);
            if (!words.empty()) {
                visit(words.front(), Words(words).subspan(1));
            }
        }
    } catch (const InputError& error) {
        refuse_line(text, words.front(), error.what());
    }
}

[[nodiscard]] bool is_number(std::string_view word);

/// Checks that there are at least `fewest` words and that all are finite numbers, or throws an
/// InputError. Fills as much of `numbers` as there are words for.
void read_numbers(std::string_view keyword, Words words, std::size_t fewest,
                  std::span<float> numbers);
void read_numbers(std::string_view keyword, Words words, std::size_t fewest,
                  std::span<double> numbers);

/// With one blank between words.
[[nodiscard]] std::string material_name(Words words);
/// With as many blanks between words as were written, and without quotation marks around it.
[[nodiscard]] std::string file_name(Words words);

} // namespace luxel::io::obj
