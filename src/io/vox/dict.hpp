#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace luxel::io::vox {

/// A DICT: named values, all stored as text. Text that is not the finite numbers asked for throws
/// an InputError.
class Dict {
public:
    void set(std::string_view key, std::string_view value) { values_[std::string(key)] = value; }

    [[nodiscard]] const auto& entries() const { return values_; }
    [[nodiscard]] bool has(std::string_view key) const { return values_.contains(key); }
    /// Empty when the key is absent.
    [[nodiscard]] std::string_view text(std::string_view key) const;
    [[nodiscard]] bool flag(std::string_view key) const { return number(key).value_or(0.0) != 0.0; }

    [[nodiscard]] std::optional<double> number(std::string_view key) const;
    /// For a setting that has a range. Logs a warning when it moves the value into it.
    [[nodiscard]] std::optional<float> clamped(std::string_view key, float low, float high) const;
    /// Linear, from three sRGB channels that span 0 to 255.
    [[nodiscard]] std::optional<glm::vec3> color(std::string_view key) const;

    template <glm::length_t Count>
    [[nodiscard]] std::optional<glm::vec<Count, double>> vector(std::string_view key) const {
        if (!has(key)) {
            return std::nullopt;
        }
        glm::vec<Count, double> result{};
        parse(key, {&result.x, Count});
        return result;
    }

private:
    void parse(std::string_view key, std::span<double> numbers) const;

    std::map<std::string, std::string, std::less<>> values_;
};

} // namespace luxel::io::vox
