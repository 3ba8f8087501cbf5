#include "commands.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace luxel::cli {

void run(const ViewCommand& command) {
    const std::filesystem::path viewer =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("luxel-view");
    std::vector<std::string> words = command.arguments;
    words.insert(words.begin(), viewer);
    std::vector<char*> arguments;
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);

    execv(viewer.c_str(), arguments.data());
    const std::string cause = std::generic_category().message(errno);
    throw InputError(fmt::format("{}: cannot start the viewer: {}. It is a program of its own, "
                                 "which must be installed beside luxel",
                                 viewer.string(), cause));
}

} // namespace luxel::cli
