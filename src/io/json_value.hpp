#pragma once

#include "io/error_context.hpp"
#include "io/json_tree.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace luxel::io {

/// A place in a JSON document, which may hold nothing. It knows its path, such as
/// `meshes[2].primitives[0].mode`, and every InputError that it throws starts with that. A reader
/// with a fallback returns it for an absent or null value; the others throw.
class JsonValue {
public:
    [[nodiscard]] static JsonValue parse(std::string_view text);

    /// Whether there is a value.
    explicit operator bool() const { return missing_.empty() && !node_->is<std::nullptr_t>(); }

    /// A member of an object. Every member of an absent value is absent.
    [[nodiscard]] JsonValue operator[](std::string_view key) const;
    [[nodiscard]] std::vector<std::string> keys() const;

    /// The length of an array. An absent value is an empty one.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] JsonValue item(std::size_t index) const;
    [[nodiscard]] std::vector<JsonValue> items() const;

    /// Within the range of a float.
    [[nodiscard]] double number() const;
    [[nodiscard]] double number(double fallback) const { return *this ? number() : fallback; }
    /// An array of any length.
    [[nodiscard]] std::vector<double> numbers() const;
    /// From 0 to 2^48, so that a few sums and small products cannot overflow.
    [[nodiscard]] std::uint64_t whole() const;
    [[nodiscard]] std::uint64_t whole(std::uint64_t fallback) const {
        return *this ? whole() : fallback;
    }
    [[nodiscard]] bool flag(bool fallback) const;
    /// Lasts as long as any value of the document.
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::string_view text(std::string_view fallback) const {
        return *this ? text() : fallback;
    }

    /// An array with a number for each component of a GLM vector.
    template <typename Vector> [[nodiscard]] Vector vector(Vector fallback) const {
        if (*this) {
            expect_size(Vector::length());
            for (int axis = 0; axis < Vector::length(); ++axis) {
                fallback[axis] = static_cast<typename Vector::value_type>(item(axis).number());
            }
        }
        return fallback;
    }

    void expect_size(std::size_t expected) const;

    [[nodiscard]] std::string path() const;
    [[noreturn]] void fail(std::string_view cause) const;

private:
    explicit JsonValue(std::shared_ptr<const JsonNode> node, std::string missing = {})
        : node_(std::move(node)), missing_(std::move(missing)) {}

    template <typename Kind> [[nodiscard]] const Kind& as(std::string_view wanted) const;

    /// The last on the path that the document has. It shares ownership of the whole.
    std::shared_ptr<const JsonNode> node_;
    /// The rest of the path.
    std::string missing_;
};

} // namespace luxel::io
