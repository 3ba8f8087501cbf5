#pragma once

#include "luxel/names.hpp"
#include "option_values.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <deque>
#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace luxel::cli {

struct Option {
    enum class Kind : std::uint8_t {
        /// May be given again.
        value,
        /// Is stored as "on".
        flag,
        /// A word without an option's name before it.
        operand,
        operands,
    };

    /// As "--size", "-o,--output" or, for an operand, "files".
    std::string name;
    /// What the help shows for the value, as "WxH".
    std::string form;
    std::string help;
    std::string heading;
    /// Throws an InputError for a bad value.
    std::function<void(std::string_view)> store;
    Kind kind = Kind::value;
    bool is_required = false;

    /// Stores the value, or throws an InputError that names the option.
    void give(std::string_view value) const;
};

/// A command's options, whether their values come from the command line or from a file.
using OptionList = std::deque<Option>;

/// Adds options under one heading of a command's help. Targets must outlive the list.
class Section {
public:
    using Text = std::string_view;

    Section(OptionList& list, std::string heading);

    /// `store` gets the value each time that the option is given, so the last one wins.
    Option& add(std::string name, std::string form, std::string help,
                std::function<void(Text)> store) const;

    /// One of `names`.
    template <typename Value, std::size_t Count, typename Target>
    void choice(const std::string& name, const Names<Value, Count>& names, const std::string& help,
                Target& target) const {
        add(name, list_names(names), help,
            [&names, &target](Text text) { target = parse_name(text, names); });
    }

    /// Any of `names`, with commas between.
    template <typename Value, std::size_t Count>
    void choices(const std::string& name, const Names<Value, Count>& names, const std::string& help,
                 std::set<Value>& target) const {
        add(name, "NAME,...", fmt::format("{}: {}", help, list_names(names)),
            [&names, &target](Text text) {
                for (const Text part : split(text, ',')) {
                    target.insert(parse_name(part, names));
                }
            });
    }

    void flag(std::string name, std::string help, bool& target) const;
    /// A file that must be named.
    void file(std::string name, std::string help, std::filesystem::path& target) const;
    Option& files(std::string name, std::string help,
                  std::vector<std::filesystem::path>& target) const;

private:
    OptionList* list_;
    std::string heading_;
};

} // namespace luxel::cli
