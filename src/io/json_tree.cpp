#include "io/json_tree.hpp"

#include "io/error_context.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <memory_resource>
#include <vector>

namespace luxel::io {
namespace {

using Json = nlohmann::json;

/// Takes the parser's events. Each container's children end up side by side.
class Tree {
public:
    Tree(std::string_view text, JsonAuthor author) : author_(author) {
        Json::sax_parse(text, this, Json::input_format_t::json, /*strict=*/true,
                        /*ignore_comments=*/author == JsonAuthor::person);
        root = store(open_values_).data();
        open_values_ = std::vector<JsonNode>();
    }

    bool null() { return add({}); }
    bool boolean(bool flag) { return add({flag}); }
    bool number_integer(std::int64_t number) { return add({static_cast<double>(number)}); }
    bool number_unsigned(std::uint64_t number) { return add({static_cast<double>(number)}); }
    bool number_float(double number, const std::string& /*text*/) { return add({number}); }
    bool string(const std::string& text) { return add({store(text)}); }
    static bool binary(const Json::binary_t& /*bytes*/) { return false; }

    bool key(const std::string& text) {
        key_ = store(text);
        return true;
    }

    bool start_array(std::size_t /*size*/) {
        if (starts_.size() == max_json_depth) {
            throw InputError(
                fmt::format("its JSON nests deeper than the limit of {}", max_json_depth));
        }
        add({});
        starts_.push_back(open_values_.size());
        return true;
    }
    bool start_object(std::size_t size) { return start_array(size); }

    bool end_array() { return close<JsonNode::List>(); }
    bool end_object() {
        const auto first = open_values_.begin() + static_cast<std::ptrdiff_t>(starts_.back());
        std::reverse(first, open_values_.end());
        std::ranges::stable_sort(first, open_values_.end(), {}, &JsonNode::key);
        const auto is_repeat = [&](const JsonNode& one, const JsonNode& next) {
            if (one.key == next.key && author_ == JsonAuthor::person) {
                throw InputError(fmt::format("an object has the key {} twice", in_quotes(one.key)));
            }
            return one.key == next.key;
        };
        open_values_.erase(std::unique(first, open_values_.end(), is_repeat), open_values_.end());
        return close<JsonNode::Object>();
    }

    static bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                            const Json::exception& error) {
        // Leaves out the library's error number, and its quotation, which may be megabytes long.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(' ') + 1);
        throw InputError(
            fmt::format("not valid JSON: {:.200}", cause.substr(0, cause.find("; last read"))));
    }

    const JsonNode* root = nullptr;

private:
    bool add(JsonNode node) {
        node.key = key_;
        open_values_.push_back(node);
        return true;
    }

    template <typename Container> bool close() {
        const Container container{store(std::span(open_values_).subspan(starts_.back()))};
        open_values_.resize(starts_.back());
        starts_.pop_back();
        open_values_.back().value = container;
        return true;
    }

    std::string_view store(const std::string& text) {
        char* kept = std::pmr::polymorphic_allocator<char>(&memory_).allocate(text.size() + 1);
        return {kept, text.copy(kept, text.size())};
    }

    /// The nodes come to rest here, so their children can learn where.
    std::span<const JsonNode> store(std::span<const JsonNode> nodes) {
        if (nodes.empty()) {
            return {};
        }
        const std::span kept(
            std::pmr::polymorphic_allocator<JsonNode>(&memory_).allocate(nodes.size()),
            nodes.size());
        std::ranges::uninitialized_copy(nodes, kept);
        for (const JsonNode& node : kept) {
            for (const JsonNode& child : node.children()) {
                const_cast<JsonNode&>(child).parent = &node; // NOLINT(*-const-cast): it is ours.
            }
        }
        return kept;
    }

    JsonAuthor author_;
    std::pmr::monotonic_buffer_resource memory_;
    /// The containers that are open, each followed by its children so far.
    std::vector<JsonNode> open_values_;
    /// Where in those each container's children start.
    std::vector<std::size_t> starts_;
    std::string_view key_;
};

} // namespace

std::span<const JsonNode> JsonNode::children() const {
    if (is<List>()) {
        return std::get<List>(value).items;
    }
    return is<Object>() ? std::get<Object>(value).members : std::span<const JsonNode>();
}

const JsonNode* JsonNode::find(std::string_view member) const {
    const std::span<const JsonNode> members = children();
    const auto found = std::ranges::lower_bound(members, member, {}, &JsonNode::key);
    return found != members.end() && found->key == member ? &*found : nullptr;
}

std::string JsonNode::path() const {
    std::string steps;
    for (const JsonNode* node = this; node->parent != nullptr; node = node->parent) {
        const JsonNode& above = *node->parent;
        steps.insert(0, above.is<List>()
                            ? fmt::format("[{}]", node - above.children().data())
                            : fmt::format("{}{}", above.parent != nullptr ? "." : "", node->key));
    }
    return steps;
}

std::string_view JsonNode::type_name() const {
    constexpr std::array names{"null", "boolean", "number", "string", "array", "object"};
    return names.at(value.index());
}

// NOLINTNEXTLINE(misc-no-recursion): `max_json_depth` bounds it.
std::string JsonNode::text() const {
    if (is<bool>()) {
        return std::get<bool>(value) ? "true" : "false";
    }
    if (is<double>()) {
        return fmt::format("{}", std::get<double>(value));
    }
    if (is<std::string_view>()) {
        return Json(std::get<std::string_view>(value)).dump();
    }
    if (is<std::nullptr_t>()) {
        return "null";
    }
    std::string inside;
    for (const JsonNode& child : children()) {
        inside += inside.empty() ? "" : ",";
        inside += is<Object>() ? Json(child.key).dump() + ':' + child.text() : child.text();
    }
    return is<Object>() ? '{' + inside + '}' : '[' + inside + ']';
}

std::shared_ptr<const JsonNode> parse_json(std::string_view text, JsonAuthor author) {
    const auto starts_value = [](char mark) { return mark == ',' || mark == '[' || mark == '{'; };
    if (text.size() > max_json_values &&
        std::cmp_greater(std::ranges::count_if(text, starts_value), max_json_values)) {
        throw InputError(
            fmt::format("its JSON has more than the limit of {} values", max_json_values));
    }
    const auto tree = std::make_shared<const Tree>(text, author);
    return {tree, tree->root};
}

} // namespace luxel::io
