#include "io/scene_file/field.hpp"

#include "io/scene_file/nearest_word.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace luxel::io::scene_file {
namespace {

using Json = nlohmann::json;

constexpr bool throw_errors = true;
constexpr bool allow_comments = true;

/// The parser alone would keep the last of two equal keys.
void refuse_repeated_keys(std::string_view text) {
    std::vector<std::set<std::string>> open_objects;
    const auto watch = [&](int /*depth*/, Json::parse_event_t event, const Json& value) {
        if (event == Json::parse_event_t::object_start) {
            open_objects.emplace_back();
        } else if (event == Json::parse_event_t::object_end) {
            open_objects.pop_back();
            return false;
        } else if (event == Json::parse_event_t::key &&
                   !open_objects.back().insert(value.get<std::string>()).second) {
            throw InputError(fmt::format("an object has the key {} twice", value.dump()));
        }
        return true;
    };
    std::ignore = Json::parse(text, watch, throw_errors, allow_comments);
}

std::string describe(Range range) {
    return range.most == any_number.most && range.least != any_number.least
               ? fmt::format("at least {:.10g}", range.least)
               : fmt::format("from {:.10g} to {:.10g}", range.least, range.most);
}

} // namespace

Field::Field(std::shared_ptr<const Json> value, std::string path)
    : value_(std::move(value)), path_(std::move(path)) {}

Field Field::parse(std::string_view text) {
    try {
        refuse_repeated_keys(text);
        return {std::make_shared<Json>(Json::parse(text, nullptr, throw_errors, allow_comments)),
                ""};
    } catch (const Json::exception& error) {
        // The message opens with the library's own code, and may close with a long quotation.
        const std::string_view message = error.what();
        const std::size_t start = message.find("] ") + 2;
        throw InputError(fmt::format("not valid JSON: {}",
                                     message.substr(start, message.find("; last read") - start)));
    }
}

void Field::refuse(std::string_view cause) const {
    throw InputError(fmt::format("{}{}{}", path_, path_.empty() ? "" : ": ", cause));
}

void Field::expect(bool holds, std::string_view what) const {
    if (!holds) {
        refuse(fmt::format("expected {}", what));
    }
}

Field Field::child(const Json& value, std::string path) const {
    return {{value_, &value}, std::move(path)};
}

std::string Field::path_of(std::string_view key) const {
    return fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key);
}

bool Field::is_flag() const {
    return value_->is_boolean();
}

bool Field::is_number() const {
    return value_->is_number();
}

bool Field::is_text() const {
    return value_->is_string();
}

bool Field::is_list() const {
    return value_->is_array();
}

bool Field::is_object() const {
    return value_->is_object();
}

std::string Field::json_text() const {
    return value_->dump();
}

void Field::allow_keys(const std::vector<std::string_view>& keys) const {
    for (const auto& [key, field] : members()) {
        if (std::ranges::count(keys, key) == 0) {
            field.refuse(fmt::format("unknown key; the nearest is {:?}", nearest_word(key, keys)));
        }
    }
}

std::optional<Field> Field::find(std::string_view key) const {
    expect(is_object(), "an object");
    const auto found = value_->find(key);
    return found == value_->end() ? std::nullopt : std::optional(child(*found, path_of(key)));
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
    for (const auto& [key, value] : value_->items()) {
        members.emplace_back(key, child(value, path_of(key)));
    }
    return members;
}

std::vector<Field> Field::items() const {
    expect(is_list(), "a list");
    std::vector<Field> items;
    for (const Json& value : *value_) {
        items.push_back(child(value, fmt::format("{}[{}]", path_, items.size())));
    }
    return items;
}

bool Field::flag() const {
    expect(is_flag(), "true or false");
    return value_->get<bool>();
}

std::string Field::text() const {
    expect(is_text(), "a string");
    std::string text = value_->get<std::string>();
    expect(text.find('\0') == std::string::npos, "a string without a null character");
    return text;
}

double Field::number(Range range) const {
    expect(is_number(), "a number");
    const auto number = value_->get<double>();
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
    expect(value_->is_array() && value_->size() == size, fmt::format("a list of {} numbers", size));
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
    const std::vector<double> values = numbers(3, range);
    return {values[0], values[1], values[2]};
}

} // namespace luxel::io::scene_file
