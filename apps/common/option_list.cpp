#include "option_list.hpp"

#include "luxel/error.hpp"

#include <utility>

namespace luxel::cli {

void Option::give(std::string_view value) const {
    try {
        if (value.empty()) {
            throw InputError("the value is empty");
        }
        store(value);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", name, error.what()));
    }
}

Section::Section(OptionList& list, std::string heading)
    : list_(&list), heading_(std::move(heading)) {}

Option& Section::add(std::string name, std::string form, std::string help,
                     std::function<void(Text)> store) const {
    return list_->emplace_back(Option{.name = std::move(name),
                                      .form = std::move(form),
                                      .help = std::move(help),
                                      .heading = heading_,
                                      .store = std::move(store)});
}

void Section::flag(std::string name, std::string help, bool& target) const {
    add(std::move(name), "", std::move(help), [&target](Text text) {
        target = parse_name(text, switch_names);
    }).kind = Option::Kind::flag;
}

void Section::file(std::string name, std::string help, std::filesystem::path& target) const {
    Option& option =
        add(std::move(name), "FILE", std::move(help), [&target](Text text) { target = text; });
    option.kind = option.name.starts_with('-') ? Option::Kind::value : Option::Kind::operand;
    option.is_required = true;
}

Option& Section::files(std::string name, std::string help,
                       std::vector<std::filesystem::path>& target) const {
    Option& option = add(std::move(name), "FILE ...", std::move(help),
                         [&target](Text text) { target.emplace_back(text); });
    option.kind = Option::Kind::operands;
    return option;
}

} // namespace luxel::cli
