#include "cli/program.hpp"
#include "luxel/image_file.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <limits>

namespace luxel::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::Each;
using ::testing::HasSubstr;
using Info = Program;
using Compare = Program;
using Devices = Program;
using Bench = Program;

std::string grey_pfm(std::uint32_t width, float value) {
    Image image(width, 2, 3);
    std::ranges::fill(image.values, value);
    return encode_pfm(image);
}

TEST_F(Info, DescribesAFileWithoutADevice) {
    const json info = parse_json(succeed("info cube.vox --json --voxel-size 0.5", no_driver));
    EXPECT_EQ(info.at("voxels"), 8);
    EXPECT_EQ(info.at("triangles"), 0);
    EXPECT_EQ(info.at("materials"), 1);
    EXPECT_EQ(info.at("bounds").at("min"), json({-0.5, -0.5, -0.5}));
    EXPECT_EQ(info.at("bounds").at("max"), json({0.5, 0.5, 0.5}));
    EXPECT_EQ(info.at("lights").at("emissive_voxels"), 0);
    EXPECT_EQ(info.at("cameras"), json::array());
    EXPECT_GT(info.at("device_bytes"), 0);
    EXPECT_THAT(succeed("info cube.vox", no_driver), ContainsRegex("voxels +8\n"));
}

TEST_F(Info, AWarningNamesItsFile) {
    write("padded.vox", contents("cube.vox") + "\r\n");
    const Outcome outcome = run("info cube.vox padded.vox", no_driver);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.messages,
              "luxel: warning: padded.vox: 2 bytes after the MAIN chunk are ignored\n");
}

TEST_F(Compare, GivesBiasAndRelMseAndTheDifference) {
    write("a.pfm", grey_pfm(4, 3.0F));
    write("b.pfm", grey_pfm(4, 2.0F));
    const json result = parse_json(succeed("compare a.pfm b.pfm --json -o d.exr", no_driver));
    EXPECT_NEAR(result.at("bias"), 0.5, 1e-6);
    EXPECT_NEAR(result.at("rel_mse"), 1.0 / 4.04, 1e-6);
    EXPECT_THAT(image("d.exr").values, Each(1.0F));

    EXPECT_THAT(succeed("compare b.pfm a.pfm -o d.png"), ContainsRegex("bias +-0.33333"));
    EXPECT_EQ(image("d.png").at(0, 0, 0), 0.0F);
    EXPECT_GT(image("d.png").at(0, 0, 2), 0.0F);
}

TEST_F(Compare, RefusesWhatCannotBeCompared) {
    write("a.pfm", grey_pfm(4, 1.0F));
    write("wide.pfm", grey_pfm(5, 1.0F));
    write("nan.pfm", grey_pfm(4, std::numeric_limits<float>::quiet_NaN()));
    expect_refusal(2, "compare a.pfm wide.pfm -o d.png", "wide.pfm: the image is 4x2");
    expect_refusal(2, "compare nan.pfm a.pfm", "nan.pfm");
    expect_refusal(2, "compare a.pfm missing.exr", "missing.exr");
    expect_refusal(2, "compare a.pfm a.pfm --layer depth", "layers");
    expect_refusal(2, "compare a.pfm a.pfm -o a.pfm", "also an input");
}

TEST_F(Devices, ListsTracersAndBudget) {
    const json devices = parse_json(succeed("devices --json"));
    const auto usable =
        std::ranges::find_if(devices, [](const json& each) { return !each.at("tracers").empty(); });
    ASSERT_NE(usable, devices.end());
    EXPECT_EQ(usable->at("tracers").at(0), "compute");
    EXPECT_GT(usable->at("budget"), 0);
    // scripts/setup.sh reads these two lines.
    EXPECT_THAT(succeed("devices"),
                AllOf(HasSubstr(usable->at("uuid").get<std::string>()),
                      ContainsRegex(" kind +" + usable->at("kind").get<std::string>()),
                      ContainsRegex(" tracers +compute")));
}

TEST_F(Bench, SweepsEverySettingUnderTheLaptopBudget) {
    const std::string table =
        succeed(on_cube("bench", "--mode reference --sweep --repeats 3 --report a.json"));
    EXPECT_THAT(table, ContainsRegex("\ncompute +[0-9.]+ +1.00x"));
    EXPECT_THAT(table, ContainsRegex("geometry +materials +textures +lights +acceleration"));

    const json report = parse_json(contents("a.json"));
    EXPECT_LE(report.at("budget"), 3'150'000'000);
    const json& rows = report.at("rows");
    const double first_ms = rows.at(0).at("ms_per_sample");
    std::map<std::string, std::set<std::string>> settings;
    for (const json& row : rows) {
        SCOPED_TRACE(row.dump());
        settings[row.at("tracer")].insert(row.value("merge", "") + row.value("region", ""));
        EXPECT_EQ(row.at("agrees"), true);
        EXPECT_EQ(row.at("ms_per_sample"), row.at("repeats_ms_per_sample").at(1));
        EXPECT_DOUBLE_EQ(row.at("relative_speed"),
                         first_ms / row.at("ms_per_sample").get<double>());
        EXPECT_GT(row.at("gigarays_per_second"), 0.0);
        EXPECT_EQ(row.at("memory").value("acceleration", 0) > 0, row.at("tracer") != "compute");
    }
    for (const auto& [tracer, its_settings] : settings) {
        EXPECT_EQ(its_settings.size(), tracer == "compute" ? 1U : 8U) << tracer;
    }
}

TEST_F(Bench, EachShaderFolderAddsARow) {
    const json rows =
        parse_json(succeed(on_cube("bench", "--mode reference --tracer compute --repeats 1 --json "
                                            "--shader-folder . --shader-folder ./")))
            .at("rows");
    ASSERT_EQ(rows.size(), 3U);
    EXPECT_FALSE(rows[0].contains("shader_folder"));
    EXPECT_EQ(rows[2].at("shader_folder"), "./");
    EXPECT_EQ(rows[2].at("bias"), 0.0);
}

TEST_F(Bench, APictureThatDisagreesIsMarkedAndFailsTheRun) {
    const Outcome outcome =
        run(on_cube("bench", "--mode reference --tracer compute --repeats 1 --report a.json "
                             "--sky none --sun 1,1,1 "
                             "--shader-folder '" LUXEL_WRONG_SHADERS "'"));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.output, HasSubstr("DISAGREES"));
    EXPECT_THAT(outcome.messages, HasSubstr("dropped_cosine) disagrees with the first row"));
    const json rows = parse_json(contents("a.json")).at("rows");
    EXPECT_EQ(rows.at(0).at("agrees"), true);
    EXPECT_EQ(rows.at(1).at("agrees"), false);
}

TEST_F(Bench, ARefusedSettingIsARowThatSaysSo) {
    const Outcome outcome =
        run(on_cube("bench", "--tracer compute --size 2000x2000 --budget 600kB"));
    EXPECT_THAT(outcome.output, ContainsRegex("\ncompute +refused: "));
    EXPECT_EQ(outcome.status, 3) << "no row was measured";
}

} // namespace
} // namespace luxel::testing
