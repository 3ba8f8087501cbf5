#include "command_line.hpp"
#include "program.hpp"

#include <variant>

int main(int argc, char** argv) {
    using namespace luxel::cli;
    run_program([&] {
        if (const std::optional<Command> command = parse_command_line({argv, argv + argc})) {
            std::visit([](const auto& chosen) { run(chosen); }, *command);
        }
    });
}
