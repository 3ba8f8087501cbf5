#pragma once

#include "luxel/image.hpp"
#include "support/files.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

namespace luxel::testing {

struct Outcome {
    int status = 0;
    std::string output;
    std::string messages;
};

/// The built `luxel`.
[[nodiscard]] std::filesystem::path program_file();

/// A shell gives this plus the number of the signal that has ended a program.
inline constexpr int signalled = 128;

/// Hides every Vulkan driver.
inline constexpr std::string_view no_driver = "VK_DRIVER_FILES=missing.json";

/// Runs the built program from a shell, in a folder that holds cube.vox: 2³ voxels of palette
/// index 7, centred on the origin.
class Program : public ::testing::Test {
protected:
    Program();

    [[nodiscard]] Outcome run(std::string_view arguments, std::string_view variables = {}) const;
    /// Sends `signal`, such as INT, once a file has appeared.
    [[nodiscard]] Outcome interrupt(std::string_view arguments, std::string_view signal,
                                    std::string_view awaited_file) const;
    /// Expects success and no error message, and returns standard output.
    std::string succeed(std::string_view arguments, std::string_view variables = {}) const;
    /// Expects `status`, one line that holds `cause`, and no file added.
    void expect_refusal(int status, std::string_view arguments, std::string_view cause,
                        std::string_view variables = {}) const;

    /// `command` on cube.vox in 1 m voxels, under the validation layer, seen from 0,0,5 in a
    /// picture of 32x24.
    [[nodiscard]] static std::string on_cube(std::string_view command, std::string_view options);

    [[nodiscard]] std::filesystem::path path(const std::string& name) const;
    void write(const std::string& name, std::string_view bytes) const;
    [[nodiscard]] std::string contents(const std::string& name) const;
    [[nodiscard]] Image image(const std::string& name, std::string_view layer = {}) const;
    [[nodiscard]] std::set<std::string> files(const std::string& folder = ".") const;

    /// What `run` runs.
    std::filesystem::path program = program_file();

private:
    ScratchFolder folder_;
};

[[nodiscard]] nlohmann::json parse_json(const std::string& text);

} // namespace luxel::testing
