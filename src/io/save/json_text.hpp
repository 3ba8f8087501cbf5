#pragma once

#include <fmt/format.h>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>
#include <string>

// JSON for people to read and edit.
namespace luxel::io::save {

using Json = nlohmann::ordered_json;

template <typename Value> [[nodiscard]] Json plain(const Value& value) {
    return value;
}

/// With no more digits than a float needs to read back the same.
[[nodiscard]] inline Json plain(float value) {
    return Json::parse(fmt::to_string(value), nullptr, false);
}

template <glm::length_t Length, typename T>
[[nodiscard]] Json plain(const glm::vec<Length, T>& vector) {
    Json numbers = Json::array();
    for (glm::length_t index = 0; index < Length; ++index) {
        numbers.push_back(plain(vector[index]));
    }
    return numbers;
}

template <typename Value>
void put_unless(Json& object, const char* key, const Value& value, const Value& usual) {
    if (value != usual) {
        object[key] = plain(value);
    }
}

template <typename Value>
void put_if_set(Json& object, const char* key, const std::optional<Value>& value) {
    if (value) {
        object[key] = plain(*value);
    }
}

inline void put_if_any(Json& object, const char* key, const Json& items) {
    if (!items.empty()) {
        object[key] = items;
    }
}

/// Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] inline std::string one_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

[[nodiscard]] inline bool is_utf8(const std::string& text) {
    return Json::parse(one_line(text)) == text;
}

/// What holds no object stays on one line.
// NOLINTNEXTLINE(misc-no-recursion): a scene file is a few levels deep.
[[nodiscard]] inline std::string text_of(const Json& json, std::size_t indent = 0) {
    if (!json.is_structured()) {
        return one_line(json);
    }
    const bool is_flat = std::ranges::none_of(json, [](const Json& item) {
        return item.is_object() || (item.is_array() && !item.empty() && item.front().is_object());
    });
    const std::string margin = is_flat ? "" : "\n" + std::string(indent + 2, ' ');
    std::string text;
    for (const auto& item : json.items()) {
        text += (text.empty() ? "" : is_flat ? ", " : ",") + margin;
        text += (json.is_object() ? one_line(item.key()) + ": " : "") +
                text_of(item.value(), indent + 2);
    }
    text += is_flat ? "" : "\n" + std::string(indent, ' ');
    return json.is_object() ? "{" + text + "}" : "[" + text + "]";
}

} // namespace luxel::io::save
