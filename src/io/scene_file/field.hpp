#pragma once

#include "io/error_context.hpp"
#include "io/json_tree.hpp"
#include "luxel/names.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace luxel::io::scene_file {

/// The numbers from `least` to `most`, both included.
struct Range {
    double least = -std::numeric_limits<float>::max();
    double most = std::numeric_limits<float>::max();
};

inline constexpr Range any_number{};
inline constexpr Range not_negative{.least = 0.0};
inline constexpr Range zero_to_one{0.0, 1.0};

/// A value in a JSON document that knows its path, such as `assets[2].scale`. Whatever is asked of
/// it wrongly throws an InputError that begins with that path.
class Field {
public:
    /// Allows comments, and refuses a key that an object has twice.
    [[nodiscard]] static Field parse(std::string_view text);

    [[nodiscard]] std::string path() const { return node_->path(); }
    [[noreturn]] void refuse(std::string_view cause) const;

    [[nodiscard]] bool is_flag() const { return node_->is<bool>(); }
    [[nodiscard]] bool is_number() const { return node_->is<double>(); }
    [[nodiscard]] bool is_text() const { return node_->is<std::string_view>(); }
    [[nodiscard]] bool is_list() const { return node_->is<JsonNode::List>(); }
    [[nodiscard]] bool is_object() const { return node_->is<JsonNode::Object>(); }

    [[nodiscard]] std::string json_text() const { return node_->text(); }

    /// Refuses an object with any other key.
    void allow_keys(const std::vector<std::string_view>& keys) const;
    [[nodiscard]] std::optional<Field> find(std::string_view key) const;
    [[nodiscard]] Field at(std::string_view key) const;
    [[nodiscard]] std::vector<std::pair<std::string, Field>> members() const;
    [[nodiscard]] std::vector<Field> items() const;

    /// What `read` makes of the key's field and `arguments`, if the key is there.
    template <typename Read, typename... Arguments>
    [[nodiscard]] auto get(std::string_view key, const Read& read,
                           const Arguments&... arguments) const
        -> std::optional<std::invoke_result_t<Read, Field, Arguments...>> {
        if (const std::optional<Field> field = find(key)) {
            return std::invoke(read, *field, arguments...);
        }
        return std::nullopt;
    }

    /// What `read` makes of each item of the key's list, if the key is there.
    template <typename Read> [[nodiscard]] auto list(std::string_view key, const Read& read) const {
        std::vector<std::invoke_result_t<Read, Field>> values;
        for (const Field& item : get(key, &Field::items).value_or(std::vector<Field>())) {
            values.push_back(read(item));
        }
        return values;
    }

    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] double number(Range range) const;
    [[nodiscard]] std::uint32_t count(Range range) const;
    [[nodiscard]] std::vector<double> numbers(std::size_t size, Range range) const;
    [[nodiscard]] glm::dvec3 point() const;
    /// Not all zero.
    [[nodiscard]] glm::dvec3 direction() const;
    /// Three numbers, or one for all three.
    [[nodiscard]] glm::dvec3 triple(Range range) const;

    template <const auto& names> [[nodiscard]] auto choice() const { return choice_among(names); }
    template <typename Value, std::size_t Count>
    [[nodiscard]] Value choice_among(const Names<Value, Count>& names) const {
        const std::string name = text();
        return naming(path(), [&] { return parse_name(name, names); });
    }

private:
    explicit Field(std::shared_ptr<const JsonNode> node) : node_(std::move(node)) {}

    [[nodiscard]] Field child(const JsonNode& node) const { return Field({node_, &node}); }
    void expect(bool holds, std::string_view what) const;

    /// Keeps the whole document alive.
    std::shared_ptr<const JsonNode> node_;
};

} // namespace luxel::io::scene_file
