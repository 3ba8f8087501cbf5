#pragma once

#include "io/error_context.hpp"

#include <nlohmann/json_fwd.hpp>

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
    explicit operator bool() const { return value_ != nullptr; }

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

    [[nodiscard]] const std::string& path() const { return path_; }
    [[noreturn]] void fail(std::string_view cause) const;

private:
    JsonValue(std::shared_ptr<const nlohmann::json> value, std::string path);

    [[nodiscard]] JsonValue child(const nlohmann::json* value, std::string path) const;
    void expect(bool matches, std::string_view wanted) const;

    /// Shares ownership of the whole document.
    std::shared_ptr<const nlohmann::json> value_;
    std::string path_;
};

} // namespace luxel::io
