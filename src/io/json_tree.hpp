#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>

namespace luxel::io {

inline constexpr std::size_t max_json_depth = 512;
/// Counted before parsing, as commas and opening brackets.
inline constexpr std::size_t max_json_values = 50'000'000;

/// A value in a parsed document. It knows its parent, so a path costs nothing until it is needed.
struct JsonNode {
    struct List {
        std::span<const JsonNode> items;
    };
    struct Object {
        /// In order of their keys, which differ.
        std::span<const JsonNode> members;
    };

    template <typename Kind> [[nodiscard]] bool is() const {
        return std::holds_alternative<Kind>(value);
    }
    /// A list's items or an object's members; nothing for other values.
    [[nodiscard]] std::span<const JsonNode> children() const;
    /// Of an object. Null if it lacks the key.
    [[nodiscard]] const JsonNode* find(std::string_view member) const;
    /// Such as `meshes[2].primitives`. The root's is empty.
    [[nodiscard]] std::string path() const;
    [[nodiscard]] std::string_view type_name() const;
    /// As JSON.
    [[nodiscard]] std::string text() const;

    std::variant<std::nullptr_t, bool, double, std::string_view, List, Object> value;
    /// In its parent, if that is an object.
    std::string_view key;
    const JsonNode* parent = nullptr;
};

enum class JsonAuthor : std::uint8_t {
    /// Of two equal keys, the later counts.
    program,
    /// May write comments, and is told of a repeated key.
    person,
};

/// The root, which owns the rest. Throws an InputError for bad JSON, or past a limit.
[[nodiscard]] std::shared_ptr<const JsonNode> parse_json(std::string_view text, JsonAuthor author);

} // namespace luxel::io
