#include "cli/program.hpp"

#include "luxel/image_file.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

namespace luxel::testing {
namespace {

using namespace std::string_view_literals;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view cube_vox = "VOX \x96\0\0\0"
                                      "MAIN\0\0\0\0\x48\0\0\0"
                                      "SIZE\x0c\0\0\0\0\0\0\0\2\0\0\0\2\0\0\0\2\0\0\0"
                                      "XYZI\x24\0\0\0\0\0\0\0\x08\0\0\0"
                                      "\0\0\0\7\1\0\0\7\0\1\0\7\1\1\0\7"
                                      "\0\0\1\7\1\0\1\7\0\1\1\7\1\1\1\7"sv;

} // namespace

std::filesystem::path program_file() {
    return LUXEL_PROGRAM;
}

Program::Program() {
    write("cube.vox", cube_vox);
}

Outcome Program::run(std::string_view arguments, std::string_view variables) const {
    static const ScratchFolder cache;
    const ScratchFolder streams;
    const std::filesystem::path output = streams.path() / "output";
    const std::filesystem::path messages = streams.path() / "messages";
    const std::string line =
        fmt::format("cd '{}' || exit; export XDG_CACHE_HOME='{}'; {} '{}' >'{}' 2>'{}' {}",
                    folder_.path().string(), cache.path().string(), variables, program.string(),
                    output.string(), messages.string(), arguments);
    const int status = std::system(line.c_str());
    return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
            .output = contents_of(output),
            .messages = contents_of(messages)};
}

Outcome Program::interrupt(std::string_view arguments, std::string_view signal,
                           std::string_view awaited_file) const {
    return run(fmt::format("{} & until [ -e '{}' ] || ! kill -0 $!; do sleep 0.02; done; "
                           "kill -{} $!; wait $! 2>/dev/null",
                           arguments, awaited_file, signal));
}

std::string Program::succeed(std::string_view arguments, std::string_view variables) const {
    const Outcome outcome = run(arguments, variables);
    EXPECT_EQ(outcome.status, 0) << arguments;
    EXPECT_THAT(outcome.messages, Not(HasSubstr("error"))) << arguments;
    return outcome.output;
}

void Program::expect_refusal(int status, std::string_view arguments, std::string_view cause,
                             std::string_view variables) const {
    SCOPED_TRACE(arguments);
    const std::set<std::string> before = files();
    const Outcome outcome = run(arguments, variables);
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.messages, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(outcome.messages, '\n'), 1) << outcome.messages;
    EXPECT_EQ(outcome.output, "");
    EXPECT_EQ(files(), before);
}

std::string Program::on_cube(std::string_view command, std::string_view options) {
    return fmt::format("{} cube.vox --validate --voxel-size 1 --eye 0,0,5 --look-at 0,0,0 --fov 60 "
                       "--size 32x24 --spp 4 --ground off {}{}",
                       command, command == "batch" ? "--device 0 " : "", options);
}

void Program::write(const std::string& name, std::string_view bytes) const {
    folder_.write(name, bytes);
}

std::string Program::contents(const std::string& name) const {
    return contents_of(path(name));
}

std::filesystem::path Program::path(const std::string& name) const {
    return folder_.path() / name;
}

Image Program::image(const std::string& name, std::string_view layer) const {
    return read_image(path(name), layer);
}

std::set<std::string> Program::files(const std::string& folder) const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path(folder))) {
        names.insert(entry.path().filename());
    }
    return names;
}

nlohmann::json parse_json(const std::string& text) {
    return nlohmann::json::parse(text);
}

} // namespace luxel::testing
