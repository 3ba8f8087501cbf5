#include "cli/faulty_device.hpp"
#include "disk/variables.hpp"
#include "luxel/image_file.hpp"
#include "luxel/output_file.hpp"
#include "luxel/save.hpp"
#include "luxel/scene.hpp"
#include "support/files.hpp"
#include "view/desktop.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <vulkan/vulkan_core.h>

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace luxel::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// The middle of the window looks at the middle of the wall's cell 0,2,-1.
constexpr const char* on_wall = "wall.vox --eye 0.05,0.25,2 --look-at 0.05,0.25,0 --size 400x300 "
                                "--scale 0.1 --spp 4 --exposure 0 --validate";
constexpr std::uint32_t wall_material = 7;
constexpr std::uint64_t wall_voxels = 32;

/// Runs `luxel view` on a desktop of its own, in a folder that holds wall.vox.
class ViewerWindow : public ::testing::Test {
protected:
    ViewerWindow() {
        save(Scene::blank().edited(Edit().fill(0, {{-4, 0, -1}, {4, 4, 0}}, wall_material)),
             path("wall.vox"));
    }
    void TearDown() override {
        EXPECT_THAT(messages(), Not(HasSubstr("validation")));
        if (HasFailure()) {
            fmt::print("{}", messages());
        }
    }

    [[nodiscard]] fs::path path(const std::string& name) const { return folder_.path() / name; }
    [[nodiscard]] std::string messages() const { return contents_of(path("messages")); }
    [[nodiscard]] std::string output() const { return contents_of(path("output")); }
    [[nodiscard]] Scene load(const std::string& name) const {
        return Scene::load(std::array{path(name)});
    }

    /// The scene files of backups.
    [[nodiscard]] std::vector<fs::path> backups() const {
        std::vector<fs::path> files;
        std::error_code missing;
        for (const fs::path& folder : fs::directory_iterator(state_.path() / "luxel", missing)) {
            if (fs::exists(folder / "unsaved.json")) {
                files.push_back(folder / "unsaved.json");
            }
        }
        return files;
    }

    [[nodiscard]] std::string command(const std::string& arguments,
                                      const std::string& variables = {}) const {
        static const ScratchFolder cache;
        return fmt::format(
            "cd '{}' && XDG_CACHE_HOME='{}' XDG_STATE_HOME='{}' DISPLAY={} {} exec '{}' {} "
            "--device cpu >>'{}' 2>>'{}'",
            folder_.path().string(), cache.path().string(), state_.path().string(),
            desktop.display(), variables, LUXEL_PROGRAM, arguments, path("output").string(),
            path("messages").string());
    }

    void start(const std::string& variables = {}, const std::string& options = {}) {
        viewer.emplace(command(fmt::format("view {} {}", on_wall, options), variables));
        await("the window", [&] {
            window = desktop.xdotool("search --name 'wall.vox - reference'");
            return !window.empty();
        });
        desktop.xdotool("windowactivate --sync " + window);
    }

    void await(const std::string& what, const std::function<bool()>& condition) {
        wait_until(what, [&] { return condition() || viewer->status(); });
        if (viewer->status()) {
            throw std::runtime_error("the viewer ended before " + what);
        }
    }
    void await_title(const std::string& start) {
        await(start, [&] { return desktop.xdotool("getwindowname " + window).starts_with(start); });
    }
    void await_message(const std::string& text) {
        await(text, [&] { return messages().find(text) != std::string::npos; });
    }

    void press(const std::string& keys) const { desktop.xdotool("key " + keys); }
    void click(int x, int y) const {
        desktop.xdotool(fmt::format("mousemove --window {} {} {} click 1", window, x, y));
    }
    void save_as(const std::string& name) {
        press("ctrl+shift+s");
        desktop.xdotool("type " + name);
        press("Return");
    }
    /// The arguments of the command that the viewer copies.
    std::string copy_command() {
        const std::size_t before = output().size();
        press("ctrl+c");
        await("a command", [&] { return output().size() > before && output().ends_with('\n'); });
        const std::string line = output().substr(before + std::string("luxel ").size());
        return line.substr(0, line.size() - 1);
    }
    Image screenshot() {
        press("F12");
        await("a screenshot", [&] { return fs::exists(path("screenshot.png")); });
        Image picture = read_image(path("screenshot.png"));
        fs::remove(path("screenshot.png"));
        return picture;
    }

    Desktop desktop;
    std::string window;

private:
    ScratchFolder folder_;
    ScratchFolder state_;
    fs::path output_ = folder_.write("output", "");
    fs::path messages_ = folder_.write("messages", "");

protected:
    std::optional<Process> viewer;
};

TEST_F(ViewerWindow, EditsAreUndoneRedoneSavedAndNeverLostUnasked) {
    const std::string original = contents_of(path("wall.vox"));
    start();
    press("F1 b");
    click(200, 150);
    await_title("wall.vox* ");
    press("ctrl+z");
    await_title("wall.vox - ");
    press("ctrl+shift+z x");
    click(150, 150);
    await_title("wall.vox* ");

    press("alt+F4");
    await_title("wall.vox* - asking");
    press("Escape");
    await_title("wall.vox* - re");
    save_as("wall.vox");
    // Enter does not replace the original, and N asks for another name.
    press("Return n");
    desktop.xdotool("type copy.json");
    press("Return");
    await_message("saved copy.json");
    await_title("copy.json - ");
    EXPECT_EQ(contents_of(path("wall.vox")), original);
    const Scene copy = load("copy.json");
    EXPECT_EQ(copy.material_at(0, {0, 2, 0}), 1U);
    EXPECT_EQ(copy.material_at(0, {-2, 2, -1}), no_material);
    EXPECT_EQ(copy.info().voxels, wall_voxels);

    // The wall's material is picked, and painted on the new voxel.
    press("v");
    click(250, 150);
    std::ignore = screenshot();
    press("p");
    click(200, 150);
    await_title("copy.json* ");
    press("ctrl+q s");
    EXPECT_EQ(viewer->wait(), 0);
    EXPECT_EQ(load("copy.json").material_at(0, {0, 2, 0}), wall_material);
    EXPECT_THAT(backups(), IsEmpty());
}

TEST_F(ViewerWindow, MovesResizesMinimisesAndShowsWhatItsCommandRenders) {
    start();
    press("F1");
    const std::string at_start = copy_command();
    desktop.xdotool(
        fmt::format("mousemove --window {} 200 150 mousedown 1 mousemove_relative 40 10 "
                    "mouseup 1 click 5",
                    window));
    const std::string orbited = copy_command();
    EXPECT_THAT(at_start, HasSubstr("--eye=0.05,0.25,2 --look-at=0.05,0.25,0 "));
    EXPECT_THAT(orbited,
                ContainsRegex("--eye=-0[.][0-9]+,0.3[0-9]+,2.2[0-9]+ --look-at=0.05,0.25,0 "));

    desktop.xdotool("windowminimize --sync " + window);
    desktop.xdotool("windowactivate --sync " + window);
    desktop.xdotool(fmt::format("windowsize --sync {} 1 1", window));
    desktop.xdotool(fmt::format("windowsize --sync {} 320 200", window));
    await("the new size", [&] { return screenshot().width == 32; });
    ASSERT_EQ(Process(command(copy_command() + " --size 32x20")).wait(), 0);
    const Image rendered = read_image(path("view.png"));
    await("the command's picture", [&] { return screenshot().values == rendered.values; });

    // The fifth debug view is the normals', in which the wall faces +Z.
    press("F2 F2 F2 F2 F2");
    await("normals in the window",
          [&] { return desktop.color_at(window, {160, 90}) == glm::ivec3(127, 127, 255); });
    press("F3 2");
    desktop.xdotool("keydown s");
    await_title("wall.vox - realtime");
    desktop.xdotool("keyup s");
    EXPECT_THAT(copy_command(), Not(HasSubstr("--look-at=0.05,0.25,0 ")));
    press("alt+F4");
    EXPECT_EQ(viewer->wait(), 0);
}

TEST_F(ViewerWindow, OpensDroppedFilesAndKeepsItsEditsAfterBadOnesAndSignals) {
    fs::copy_file(path("wall.vox"), path("other.vox"));
    start();
    press("F1 x");
    click(200, 150);
    await_title("wall.vox* ");
    desktop.drop(window, path("missing.vox"));
    await_title("wall.vox* - asking");
    press("d");
    await_message("missing.vox");
    await_title("wall.vox* - re");

    desktop.drop(window, path("other.vox"));
    await_title("wall.vox* - asking");
    press("d");
    await_title("other.vox - re");

    // A signal leaves no time to ask. An earlier rescue's scene file has been renamed.
    write_file(path("luxel-rescued.grid0.vox"), "earlier");
    press("x");
    click(150, 150);
    await_title("other.vox* ");
    viewer.reset();
    EXPECT_EQ(load("luxel-rescued-2.json").info().voxels, wall_voxels - 1);
    EXPECT_EQ(contents_of(path("luxel-rescued.grid0.vox")), "earlier");
    EXPECT_EQ(load("wall.vox").info().voxels, wall_voxels);
    EXPECT_THAT(backups(), IsEmpty());
}

TEST_F(ViewerWindow, KeepsItsEditsWhenItIsKilledAndSaysWhereTheNextTime) {
    start({}, "--mode reference");
    press("F1 x");
    click(200, 150);
    await("a backup", [&] { return !backups().empty(); });
    viewer->stop(SIGKILL);

    start({}, "--mode reference");
    press("ctrl+q");
    EXPECT_EQ(viewer->wait(), 0);
    const fs::path backup = backups().at(0);
    EXPECT_THAT(messages(), HasSubstr("left unsaved edits in " + backup.string()));
    EXPECT_EQ(load(backup).info().voxels, wall_voxels - 1);
}

TEST_F(ViewerWindow, KeepsItsEditsWhenTheDiskIsFullAndThenTheDisplayGoes) {
    const ScratchFolder elsewhere;
    // Its output and messages are written by the C library, past the bad disk.
    start(on_bad_disk(path(".")) +
              fmt::format("BAD_DISK_FAULT=full TMPDIR='{}'", elsewhere.path().string()),
          "--mode reference");
    press("F1 x");
    click(200, 150);
    await_title("wall.vox* ");
    press("F12");
    await_message("screenshot.png: cannot write: No space left");
    save_as("copy.json");
    await_title("wall.vox* - asking");

    desktop.end();
    EXPECT_EQ(viewer->wait(), 3);
    const fs::path rescued =
        fs::directory_iterator(elsewhere.path())->path() / "luxel-rescued.json";
    EXPECT_THAT(messages(), HasSubstr("the unsaved edits are in " + rescued.string()));
    EXPECT_EQ(load(rescued).info().voxels, wall_voxels - 1);
    EXPECT_EQ(std::distance(fs::directory_iterator(path(".")), {}), 3) << "no file is added";
}

TEST_F(ViewerWindow, KeepsItsEditsWhenTheDeviceIsLost) {
    start(on_faulty_device("LUXEL_FAULT_SUBMISSIONS=100"), "--mode reference");
    press("F1 x");
    click(200, 150);
    await_title("wall.vox* ");
    // Only a picture that changes uses the device.
    desktop.xdotool("keydown s");
    EXPECT_EQ(viewer->wait(), 3);
    EXPECT_THAT(messages(), ContainsRegex("error: .*lost"));
    EXPECT_EQ(load("luxel-rescued.json").info().voxels, wall_voxels - 1);
}

TEST_F(ViewerWindow, OutlastsEachResultOfTheSwapchainThatItCan) {
    const auto status_with = [&](const char* call, VkResult result, int times) {
        return Process(command(fmt::format("view {} --bench --frames 5", on_wall),
                               on_faulty_device(
                                   fmt::format("LUXEL_FAULT_{}=1 LUXEL_FAULT_SWAPCHAIN_RESULT={} "
                                               "LUXEL_FAULT_STRIKES={}",
                                               call, static_cast<int>(result), times))))
            .wait();
    };
    EXPECT_EQ(status_with("ACQUIRES", VK_ERROR_OUT_OF_DATE_KHR, 2), 0);
    EXPECT_EQ(status_with("ACQUIRES", VK_TIMEOUT, 2), 0);
    EXPECT_EQ(status_with("PRESENTS", VK_ERROR_OUT_OF_DATE_KHR, 2), 0);
    EXPECT_EQ(status_with("PRESENTS", VK_SUBOPTIMAL_KHR, 100), 0);
    EXPECT_EQ(status_with("PRESENTS", VK_ERROR_SURFACE_LOST_KHR, 1), 0);
    EXPECT_EQ(status_with("ACQUIRES", VK_ERROR_SURFACE_LOST_KHR, 100), 3);
    EXPECT_THAT(messages(), HasSubstr("the driver has lost the window"));

    // The validation layer hangs at a fence that is signalled after it has seen this result.
    const std::string loss = on_faulty_device(
        fmt::format("VK_INSTANCE_LAYERS=VK_LAYER_LUXEL_faults LUXEL_FAULT_PRESENTS=1 "
                    "LUXEL_FAULT_SWAPCHAIN_RESULT={}",
                    static_cast<int>(VK_ERROR_DEVICE_LOST)));
    EXPECT_EQ(Process(command("view wall.vox --mode reference --size 40x30", loss)).wait(), 3);
    EXPECT_THAT(messages(), HasSubstr("the device was lost"));
}

TEST_F(ViewerWindow, OutlastsAChangeOfTheSurfacesFormatAndModes) {
    start(on_faulty_device(fmt::format("LUXEL_FAULT_CHANGES_SURFACE=1 LUXEL_FAULT_PRESENTS=1 "
                                       "LUXEL_FAULT_STRIKES=1 LUXEL_FAULT_SWAPCHAIN_RESULT={}",
                                       static_cast<int>(VK_ERROR_OUT_OF_DATE_KHR))));
    const glm::ivec2 on_panel{100, 215};
    const glm::ivec3 panel = desktop.color_at(window, on_panel);
    press("F1");
    await("the panel to go", [&] { return desktop.color_at(window, on_panel) != panel; });
}

// Only a format of 10 bits may really be so weak, but lavapipe cannot blit to those.
TEST_F(ViewerWindow, TakesNoFormatThatThePanelCannotBlendInto) {
    const std::string faults =
        fmt::format("LUXEL_FAULT_CHANGES_SURFACE=1 LUXEL_FAULT_WEAK_FORMAT={} "
                    "LUXEL_FAULT_MISSING_FORMAT_FEATURES={}",
                    static_cast<int>(VK_FORMAT_B8G8R8A8_UNORM),
                    static_cast<int>(VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT));
    EXPECT_EQ(Process(command("view wall.vox --eye 0,0,2 --look-at 0,0,0 --exposure 0 --validate "
                              "--bench --frames 1 --size 40x30",
                              on_faulty_device(faults)))
                  .wait(),
              0)
        << messages();
}

TEST_F(ViewerWindow, TakesAPictureThatIsLargerThanTheFirstHeap) {
    EXPECT_EQ(Process(command("view wall.vox --eye 0,0,2 --look-at 0,0,0 --exposure 0 --validate "
                              "--bench --frames 1 --size 640x420",
                              on_faulty_device("LUXEL_FAULT_MEMORY=carve-out")))
                  .wait(),
              0);
}

TEST_F(ViewerWindow, SaysWhenTheWindowOutgrowsTheDevice) {
    start(on_faulty_device("LUXEL_FAULT_LEAST_LIMITS=1"));
    // This window manager would keep it within the screen.
    desktop.xdotool(
        fmt::format("set_window --overrideredirect 1 {0} windowsize {0} 4100 40", window));
    EXPECT_EQ(viewer->wait(), 3);
    EXPECT_THAT(messages(), HasSubstr("at most 4096x4096"));
}

TEST_F(ViewerWindow, ThePanelEditsThePickedMaterialAndInstance) {
    constexpr int material_header = 215;
    constexpr int instance_header = 238;
    const auto type_into = [&](int x, int y, const std::string& value) {
        desktop.xdotool("keydown ctrl");
        click(x, y);
        desktop.xdotool("keyup ctrl type " + value);
        press("Return");
    };
    start();
    desktop.xdotool(fmt::format("windowsize --sync {} 640 500", window));
    await("the new size", [&] { return screenshot().width == 64; });
    click(340, 250);
    std::ignore = screenshot();
    click(100, instance_header);
    type_into(30, instance_header + 40, "0.5");
    click(100, material_header);
    type_into(90, material_header + 109, "0.25");
    save_as("edited.json");
    await_message("saved edited.json");
    const Scene edited = load("edited.json");
    EXPECT_EQ(edited.material(wall_material).roughness, 0.25F);
    EXPECT_DOUBLE_EQ(edited.transform(0)[3].x, 0.5);
}

TEST_F(ViewerWindow, BenchReportsThePresentedP99) {
    EXPECT_EQ(Process(command(fmt::format("view {} --bench --frames 10", on_wall))).wait(), 0);
    EXPECT_THAT(output(), ContainsRegex("picture +40x30\npresentation +mailbox\nframes +10\n"));
    EXPECT_THAT(output(), ContainsRegex("p99 +[0-9.]+ ms, (within|over) the target of 16.7 ms"));
}

TEST_F(ViewerWindow, RefusesBadInputAndAMissingDisplay) {
    EXPECT_EQ(Process(command("view missing.vox")).wait(), 2);
    EXPECT_THAT(messages(), HasSubstr("missing.vox"));
    EXPECT_EQ(Process(command("view --scale 2")).wait(), 2);
    const std::string headless = on_faulty_device("LUXEL_FAULT_HIDDEN_EXTENSION=VK_KHR_swapchain");
    EXPECT_EQ(Process(command("view wall.vox", headless)).wait(), 3);
    EXPECT_THAT(messages(), HasSubstr("cannot draw on this display"));
    EXPECT_EQ(Process(command("view wall.vox", "DISPLAY=")).wait(), 3);
    EXPECT_THAT(messages(), HasSubstr("cannot open a window"));
}

} // namespace
} // namespace luxel::testing
