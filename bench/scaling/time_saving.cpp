// Loads a file, saves it under another name, and prints the seconds that saving took.

#include "io/load.hpp"
#include "io/save/draft.hpp"
#include "luxel/error.hpp"
#include "luxel/stopwatch.hpp"

#include <fmt/core.h>

#include <array>
#include <filesystem>

int main(int argc, char** argv) try {
    if (argc != 3) {
        throw luxel::InputError("usage: time_saving FILE SAVED_FILE");
    }
    const auto world = luxel::io::load_scene(std::array{std::filesystem::path(argv[1])}, {});
    const luxel::Stopwatch stopwatch;
    luxel::io::save::draft(world, argv[2], {}).write();
    fmt::print("{}\n", stopwatch.seconds());
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
}
