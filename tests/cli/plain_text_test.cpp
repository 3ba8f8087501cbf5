#include "cli/program.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <string>

namespace luxel::testing {
namespace {

using nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class PlainText : public Program {
protected:
    /// a.json, with a camera of each name.
    void write_cameras(const std::vector<std::string>& names) const {
        json scene{{"version", 1}, {"assets", {{{"file", "cube.vox"}}}}};
        for (const std::string& name : names) {
            scene["cameras"].push_back(
                {{"name", name}, {"eye", {0, 0, 5}}, {"look_at", {0, 0, 0}}});
        }
        write("a.json", scene.dump());
    }

    [[nodiscard]] static std::string batch(std::string_view arguments) {
        return fmt::format("batch --size 8x6 --spp 1 --device 0 {}", arguments);
    }
};

// The right-to-left override is spelled in bytes, since compilers warn of it.
const std::string hostile = "é{}%s%n\x1b[2J\r\xe2\x80\xae\u2028";
constexpr const char* as_shown = R"(é{}%s%n\x1b[2J\x0d\u202e\u2028)";

TEST_F(PlainText, ANameInAFileIsEscapedInTablesAndKeptInJson) {
    write_cameras({hostile});
    EXPECT_THAT(succeed("info a.json"), HasSubstr(as_shown));
    const std::string text = succeed("info a.json --json");
    EXPECT_THAT(text, Not(HasSubstr("\xe2")));
    EXPECT_EQ(parse_json(text).at("cameras").at(0).at("name"), hostile);
}

TEST_F(PlainText, AFilesOwnNameIsEscapedByEveryCommand) {
    const std::string name = fmt::format("'{}\x9b\xff\xe2\x80.exr'", hostile);
    for (const char* command : {"info {0}", "render -o a.png {0}", "bench {0}", "compare {0} {0}",
                                "merge -o a.png {0}", "batch -o out --jobs {0}", "devices {0}"}) {
        expect_refusal(2, fmt::format(fmt::runtime(command), name),
                       fmt::format(R"({}\x9b\xff\xe2\x80.exr)", as_shown), no_driver);
    }
}

TEST_F(PlainText, ABatchWritesAndRecognisesPicturesOfFilesWithAnyName) {
    const std::string name = hostile + "\xff";
    write(name + ".vox", contents("cube.vox"));
    write("...vox", contents("cube.vox"));
    const std::string arguments =
        batch(fmt::format("'{}.vox' ...vox -o 'out/{{name}}/a.png' --report r.json", name));
    succeed(arguments);
    EXPECT_THAT(files("out"), ElementsAre("...vox", name));
    EXPECT_THAT(
        parse_json(contents("out/" + name + "/a.png.json")).at("scene").at(0).get<std::string>(),
        HasSubstr(hostile));
    EXPECT_THAT(run(arguments, no_driver).messages, HasSubstr("2 finished already"));
}

TEST_F(PlainText, ACamerasNameStaysInItsPlaceInAPath) {
    const std::vector<std::string> names{"..", "../../up", "a\nb {frame}"};
    write_cameras(names);
    write("jobs.jsonl", json{{"cameras", names}}.dump());
    succeed(batch("a.json --jobs jobs.jsonl -o 'in/out/{camera}/a.exr'"));
    EXPECT_THAT(files("in"), ElementsAre("out"));
    EXPECT_THAT(files("in/out"), ElementsAre(".._.._up", "__", "a_x0ab {frame}"));
}

TEST_F(PlainText, JobsMayComeFromWindows) {
    write("é b.vox", contents("cube.vox"));
    write("jobs.jsonl", "\xef\xbb\xbf\r\n{\"scene\": \"é b.vox\", \"output\": \"ü c.exr\"}\r\n");
    succeed(batch("--jobs jobs.jsonl -o out"));
    EXPECT_THAT(files("out"), ElementsAre("ü c.exr", "ü c.exr.json"));

    write("wide.jsonl", std::string_view("\xff\xfe{\0}\0\r\0\n\0", 10));
    expect_refusal(2, batch("--jobs wide.jsonl -o out"), "not UTF-8");
    expect_refusal(2, "render -o a.png --exposure 1,5", "decimal point");
}

} // namespace
} // namespace luxel::testing
