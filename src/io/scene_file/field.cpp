#include "io/scene_file/field.hpp"

#include "io/scene_file/nearest_word.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace luxel::io::scene_file {
namespace {

std::string describe(Range range) {
    return range.most == any_number.most && range.least != any_number.least
               ? fmt::format("at least {:.10g}", range.least)
               : fmt::format("from {:.10g} to {:.10g}", range.least, range.most);
}

} // namespace

Field Field::parse(std::string_view text) {
    return Field(parse_json(text, JsonAuthor::person));
}

void Field::refuse(std::string_view cause) const {
    throw InputError(fmt::format("{}{}{}", path(), node_->parent == nullptr ? "" : ": ", cause));
}

void Field::expect(bool holds, std::string_view what) const {
    if (!holds) {
        refuse(fmt::format("expected {}", what));
    }
}

void Field::allow_keys(const std::vector<std::string_view>& keys) const {
    expect(is_object(), "an object");
    for (const JsonNode& member : node_->children()) {
        if (std::ranges::count(keys, member.key) == 0) {
            child(member).refuse(
                fmt::format("unknown key; the nearest is {:?}", nearest_word(member.key, keys)));
        }
    }
}

std::optional<Field> Field::find(std::string_view key) const {
    expect(is_object(), "an object");
    const JsonNode* member = node_->find(key);
    return member == nullptr ? std::nullopt : std::optional(child(*member));
}

Field Field::at(std::string_view key) const {
    std::optional<Field> field = find(key);
    if (!field) {
        refuse(fmt::format("{:?} is missing", key));
    }
    return std::move(*field);
}

std::vector<std::pair<std::string, Field>> Field::members() const {
    expect(is_object(), "an object");
    std::vector<std::pair<std::string, Field>> members;
    for (const JsonNode& member : node_->children()) {
        members.emplace_back(member.key, child(member));
    }
    return members;
}

std::vector<Field> Field::items() const {
    expect(is_list(), "a list");
    std::vector<Field> items;
    for (const JsonNode& item : node_->children()) {
        items.push_back(child(item));
    }
    return items;
}

bool Field::flag() const {
    expect(is_flag(), "true or false");
    return std::get<bool>(node_->value);
}

std::string Field::text() const {
    expect(is_text(), "a string");
    std::string text(std::get<std::string_view>(node_->value));
    expect(text.find('\0') == std::string::npos, "a string without a null character");
    return text;
}

double Field::number(Range range) const {
    expect(is_number(), "a number");
    const double number = std::get<double>(node_->value);
    if (number < range.least || number > range.most) {
        refuse(fmt::format("{} must be {}", number, describe(range)));
    }
    return number;
}

std::uint32_t Field::count(Range range) const {
    const double whole =
        number({std::max(range.least, 0.0), std::min<double>(range.most, UINT32_MAX)});
    expect(whole == std::floor(whole), "a whole number");
    return static_cast<std::uint32_t>(whole);
}

std::vector<double> Field::numbers(std::size_t size, Range range) const {
    if (!is_list() || node_->children().size() != size) {
        refuse(fmt::format("expected a list of {} numbers", size));
    }
    std::vector<double> numbers;
    for (const Field& item : items()) {
        numbers.push_back(item.number(range));
    }
    return numbers;
}

glm::dvec3 Field::point() const {
    const std::vector<double> values = numbers(3, any_number);
    return {values[0], values[1], values[2]};
}

glm::dvec3 Field::direction() const {
    expect(std::isnormal(glm::length(point())), "a direction that is not zero");
    return point();
}

glm::dvec3 Field::triple(Range range) const {
    if (is_number()) {
        return glm::dvec3(number(range));
    }
    expect(is_list(), "a number, or a list of 3");
    const std::vector<double> values = numbers(3, range);
    return {values[0], values[1], values[2]};
}

} // namespace luxel::io::scene_file
