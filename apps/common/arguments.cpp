#include "arguments.hpp"

#include "console.hpp"
#include "luxel/error.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <sstream>

namespace luxel::cli {
namespace {

CLI::Option* add_option(CLI::App& app, const Option& option) {
    if (option.kind == Option::Kind::flag) {
        return app.add_flag_callback(option.name, [&] { option.give("on"); }, option.help);
    }
    const auto give_each = [&](const CLI::results_t& values) {
        for (const std::string& value : values) {
            option.give(value);
        }
        return true;
    };
    CLI::Option* added = app.add_option(option.name, give_each, option.help);
    if (option.kind == Option::Kind::operands) {
        added->expected(1, -1)->allow_extra_args();
    } else if (option.kind == Option::Kind::value) {
        added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
    return added->option_text(option.form)->required(option.is_required);
}

void describe(CLI::App& app, const Usage& usage) {
    for (const Option& option : usage.options) {
        add_option(app, option)->group(option.heading);
    }
    std::string footer = "Examples:";
    for (const std::string& example : usage.examples) {
        footer += "\n  " + example;
    }
    app.footer(footer);
}

} // namespace

bool parse_arguments(const Usage& program, Arguments arguments) {
    return parse_arguments(program, {}, arguments).has_value();
}

std::optional<std::size_t> parse_arguments(const Usage& program, std::span<const Usage> commands,
                                           Arguments arguments) {
    CLI::App app(program.summary, program.name);
    app.set_version_flag("--version", "luxel " LUXEL_VERSION);
    app.require_subcommand(0, 1);
    describe(app, program);
    std::size_t chosen = commands.size();
    for (std::size_t index = 0; index < commands.size(); ++index) {
        CLI::App* command = app.add_subcommand(commands[index].name, commands[index].summary);
        describe(*command, commands[index]);
        command->callback([&chosen, index] { chosen = index; });
    }

    try {
        app.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        write_output(text.str());
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}; see --help", error.what()));
    }
    if (!commands.empty() && chosen == commands.size()) {
        throw InputError(
            fmt::format("give a command, as in `{}`; see --help", program.examples.front()));
    }
    return chosen;
}

} // namespace luxel::cli
