#include "io/side_files.hpp"
#include "luxel/error.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class SideFiles : public ::testing::Test {
protected:
    SideFiles() {
        std::filesystem::create_directories(model() / "maps");
        std::filesystem::create_directories(root() / "model2");
        folder_.write("model/maps/a b.png", "spaced");
        folder_.write("model/100%25.png", "literal");
        folder_.write("model2/private.txt", "outside");
        std::filesystem::create_directory_symlink(root() / "model2", model() / "door");
        std::filesystem::create_symlink("maps/a b.png", model() / "alias.png");
    }

    [[nodiscard]] const std::filesystem::path& root() const { return folder_.path(); }
    [[nodiscard]] std::filesystem::path model() const { return root() / "model"; }

    std::string read(const std::string& name, const LoadOptions& options = {}) const {
        return contents_of(io::find_side_file(model() / "model.gltf", name, options));
    }

    void expect_refusal(const std::string& name, const std::string& cause,
                        const LoadOptions& options = {}) const {
        EXPECT_THAT([&] { read(name, options); }, ThrowsMessage<InputError>(HasSubstr(cause)))
            << name;
    }

private:
    ScratchFolder folder_;
};

TEST_F(SideFiles, EverySpellingOfAFileInsideIsFound) {
    for (const std::string& name : std::vector<std::string>{
             "maps/a b.png", "maps/a%20b.png", ".\\maps\\a b.png", "../model/maps/a b.png",
             "alias.png", model() / "alias.png", "file://" + (model() / "alias.png").string()}) {
        EXPECT_EQ(read(name), "spaced") << name;
    }
    EXPECT_EQ(read("100%25.png"), "literal");
}

TEST_F(SideFiles, NamesFromAnotherMachineAreFound) {
    EXPECT_EQ(read("MAPS\\A B.PNG"), "spaced");
    EXPECT_EQ(read("C:\\Users\\Ann\\Alias.png"), "spaced");
    EXPECT_EQ(read(root() / "gone/alias.png"), "spaced");
    expect_refusal("DOOR/Private.txt", "--allow-outside-files");
    expect_refusal("gone/alias.png", "is missing");

    std::filesystem::copy(root() / "model2/private.txt", model() / "Alias.png");
    expect_refusal("ALIAS.png", "is missing");
    EXPECT_EQ(read("alias.png"), "spaced");
}

TEST_F(SideFiles, ANameMayBeInWindows1252) {
    std::filesystem::copy(model() / "100%25.png", model() / "œil é.png");
    for (const std::string name :
         {"\x9Cil \xE9.png", "%9Cil%20%E9.png", "C:\\a\\\x9Cil \xE9.png"}) {
        EXPECT_EQ(read(name), "literal") << name;
    }
    expect_refusal("\x81.png", "is missing");
}

TEST_F(SideFiles, AccentsMayBeComposedOrNot) {
    std::filesystem::copy(model() / "100%25.png", model() / "cafe\u0301.png");
    std::filesystem::copy(model() / "100%25.png", model() / "th\u00E9.png");
    for (const std::string name : {"caf%C3%A9.png", "CAF\u00C9.png", "the\u0301.png"}) {
        EXPECT_EQ(read(name), "literal") << name;
    }
    expect_refusal("cafe.png", "is missing");
}

TEST_F(SideFiles, ASceneFilesPathIsRespelledOnlyIfItIsMissing) {
    EXPECT_EQ(contents_of(io::locate(model(), ".\\Maps\\a b.png")), "spaced");
    std::filesystem::copy(model() / "100%25.png", model() / "maps\\a b.png");
    EXPECT_EQ(contents_of(io::locate(model(), "maps\\a b.png")), "literal");
    EXPECT_EQ(io::locate(model(), "maps\\lost.png"), model() / "maps\\lost.png");
}

TEST_F(SideFiles, FilesOutsideNeedPermission) {
    for (const std::string& name : std::vector<std::string>{
             "../model2/private.txt", "..\\model2\\private.txt", "%2e%2e%2Fmodel2/private.txt",
             "door/private.txt", "missing/../door/private.txt", root() / "model2/private.txt"}) {
        expect_refusal(name, "--allow-outside-files");
        EXPECT_EQ(read(name, {.allow_outside_files = true}), "outside") << name;
    }
}

TEST_F(SideFiles, OnlyRegularLocalFilesAreRead) {
    const LoadOptions allowed{.allow_outside_files = true};
    expect_refusal("https://example.invalid/a.png", "network address", allowed);
    expect_refusal("maps", "not a regular file", allowed);
    expect_refusal("lost\n.png", R"("lost\n.png" is missing)");
    expect_refusal("alias.png%00.txt", "is missing");
}

} // namespace
} // namespace luxel::testing
