#include "io/json_value.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

namespace luxel::io {

JsonValue JsonValue::parse(std::string_view text) {
    return JsonValue(parse_json(text, JsonAuthor::program));
}

template <typename Kind> const Kind& JsonValue::as(std::string_view wanted) const {
    if (!*this) {
        fail("is missing");
    }
    if (!node_->is<Kind>()) {
        fail(fmt::format("must be {}, but is a JSON {}", wanted, node_->type_name()));
    }
    return std::get<Kind>(node_->value);
}

JsonValue JsonValue::operator[](std::string_view key) const {
    if (*this) {
        std::ignore = as<JsonNode::Object>("an object");
        if (const JsonNode* member = node_->find(key)) {
            return JsonValue({node_, member});
        }
    }
    std::string missing;
    missing.reserve(missing_.size() + 1 + key.size());
    return JsonValue(node_, std::move(missing.append(missing_).append(".").append(key)));
}

std::vector<std::string> JsonValue::keys() const {
    std::vector<std::string> names;
    if (*this) {
        for (const JsonNode& member : as<JsonNode::Object>("an object").members) {
            names.emplace_back(member.key);
        }
    }
    return names;
}

std::size_t JsonValue::size() const {
    return *this ? as<JsonNode::List>("an array").items.size() : 0;
}

JsonValue JsonValue::item(std::size_t index) const {
    return index < size() ? JsonValue({node_, &node_->children()[index]})
                          : JsonValue(node_, fmt::format("{}[{}]", missing_, index));
}

std::vector<JsonValue> JsonValue::items() const {
    std::vector<JsonValue> all;
    all.reserve(size());
    for (std::size_t index = 0; index < size(); ++index) {
        all.push_back(item(index));
    }
    return all;
}

double JsonValue::number() const {
    const double value = as<double>("a number");
    if (std::abs(value) > std::numeric_limits<float>::max()) {
        fail(fmt::format("{} is too large", value));
    }
    return value;
}

std::vector<double> JsonValue::numbers() const {
    std::vector<double> all(size());
    for (std::size_t index = 0; index < all.size(); ++index) {
        all[index] = item(index).number();
    }
    return all;
}

std::uint64_t JsonValue::whole() const {
    constexpr double largest = 0x1p48;
    const double value = number();
    if (value < 0.0 || value > largest || value != std::floor(value)) {
        fail(fmt::format("{} is not a whole number from 0 to 2^48", value));
    }
    return static_cast<std::uint64_t>(value);
}

bool JsonValue::flag(bool fallback) const {
    return *this ? as<bool>("true or false") : fallback;
}

std::string_view JsonValue::text() const {
    return as<std::string_view>("a string");
}

void JsonValue::expect_size(std::size_t expected) const {
    if (size() != expected) {
        fail(fmt::format("has {} items where {} belong", size(), expected));
    }
}

std::string JsonValue::path() const {
    const std::string steps = node_->path() + missing_;
    return steps.substr(steps.starts_with('.') ? 1 : 0);
}

void JsonValue::fail(std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", path().empty() ? "the top level" : path(), cause));
}

} // namespace luxel::io
