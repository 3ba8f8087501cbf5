#include "io/json_value.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>

namespace luxel::io {

JsonValue::JsonValue(std::shared_ptr<const nlohmann::json> value, std::string path)
    : value_(std::move(value)), path_(std::move(path)) {}

JsonValue JsonValue::parse(std::string_view text) {
    try {
        return {std::make_shared<const nlohmann::json>(nlohmann::json::parse(text)), ""};
    } catch (const nlohmann::json::exception& error) {
        // Leaves out the library's error number, and its quotation, which may be megabytes long.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(' ') + 1);
        throw InputError(
            fmt::format("not valid JSON: {:.200}", cause.substr(0, cause.find("; last read"))));
    }
}

JsonValue JsonValue::child(const nlohmann::json* value, std::string path) const {
    return {{value_, value == nullptr || value->is_null() ? nullptr : value}, std::move(path)};
}

JsonValue JsonValue::operator[](std::string_view key) const {
    const nlohmann::json* member = nullptr;
    if (*this) {
        expect(value_->is_object(), "an object");
        const auto found = value_->find(key);
        member = found == value_->end() ? nullptr : &*found;
    }
    return child(member, fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key));
}

std::vector<std::string> JsonValue::keys() const {
    std::vector<std::string> names;
    if (*this) {
        expect(value_->is_object(), "an object");
        for (const auto& member : value_->items()) {
            names.push_back(member.key());
        }
    }
    return names;
}

std::size_t JsonValue::size() const {
    if (!*this) {
        return 0;
    }
    expect(value_->is_array(), "an array");
    return value_->size();
}

JsonValue JsonValue::item(std::size_t index) const {
    return child(index < size() ? &(*value_)[index] : nullptr, fmt::format("{}[{}]", path_, index));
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
    expect(*this && value_->is_number(), "a number");
    const auto value = value_->get<double>();
    if (std::abs(value) > std::numeric_limits<float>::max()) {
        fail(fmt::format("{} is too large", value));
    }
    return value;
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
    if (!*this) {
        return fallback;
    }
    expect(value_->is_boolean(), "true or false");
    return value_->get<bool>();
}

std::string_view JsonValue::text() const {
    expect(*this && value_->is_string(), "a string");
    return value_->get_ref<const std::string&>();
}

void JsonValue::expect_size(std::size_t expected) const {
    if (size() != expected) {
        fail(fmt::format("has {} items where {} belong", size(), expected));
    }
}

void JsonValue::expect(bool matches, std::string_view wanted) const {
    if (!matches) {
        fail(*this ? fmt::format("must be {}, but is a JSON {}", wanted, value_->type_name())
                   : "is missing");
    }
}

void JsonValue::fail(std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", path_.empty() ? "the top level" : path_, cause));
}

} // namespace luxel::io
