#include "io/scene_file/nearest_word.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace luxel::io::scene_file {
namespace {

bool same_letter(unsigned char one, unsigned char other) {
    return std::tolower(one) == std::tolower(other);
}

/// Levenshtein's.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t replaced = diagonal + (same_letter(letter, to[column - 1]) ? 0 : 1);
            diagonal = std::exchange(row[column],
                                     std::min({replaced, row[column] + 1, row[column - 1] + 1}));
        }
    }
    return row.back();
}

bool holds(std::string_view whole, std::string_view part) {
    constexpr std::size_t shortest_telling_part = 3;
    return part.size() >= shortest_telling_part &&
           !std::ranges::search(whole, part, same_letter).empty();
}

} // namespace

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known) {
    constexpr std::size_t most_letters_compared = 256;
    word = word.substr(0, most_letters_compared);
    return *std::ranges::min_element(known, {}, [&](std::string_view candidate) {
        return std::pair(!holds(candidate, word) && !holds(word, candidate),
                         edit_distance(word, candidate));
    });
}

} // namespace luxel::io::scene_file
