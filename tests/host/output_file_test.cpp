#include "luxel/error.hpp"
#include "luxel/output_file.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

namespace luxel {
namespace {

namespace fs = std::filesystem;
using testing::contents_of;
using ::testing::HasSubstr;
using testing::ScratchFolder;
using ::testing::ThrowsMessage;

std::ptrdiff_t files_in(const ScratchFolder& folder) {
    return std::distance(fs::directory_iterator(folder.path()), {});
}

/// Makes writes fail part-way, as a full disk does.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{.rlim_cur = bytes, .rlim_max = before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;
    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

TEST(OutputFile, ReplacesALinksTargetAndKeepsItsPermissions) {
    const ScratchFolder folder;
    const fs::path file = folder.write("out", "old");
    const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, private_file);
    fs::create_symlink(file, folder.path() / "link");

    write_file(folder.path() / "link", "new");
    EXPECT_EQ(contents_of(file), "new");
    EXPECT_EQ(fs::status(file).permissions(), private_file);
    EXPECT_EQ(files_in(folder), 2);
}

TEST(OutputFile, FollowsALinkToAFileThatDoesNotExistYet) {
    const ScratchFolder folder;
    fs::create_symlink("target", folder.path() / "link");
    write_file(folder.path() / "link", "new");
    EXPECT_EQ(contents_of(folder.path() / "target"), "new");

    fs::create_symlink("loop", folder.path() / "loop");
    EXPECT_THROW(write_file(folder.path() / "loop", "new"), InputError);
}

TEST(OutputFile, AFileThatCannotBePlacedWithdrawsTheOthers) {
    const ScratchFolder folder;
    const fs::path old = folder.write("old", "old");
    OutputFiles files;
    for (const char* name : {"old", "new", "blocked"}) {
        files.add(folder.path() / name, "new");
    }
    fs::create_directory(folder.path() / "blocked");
    EXPECT_THROW(files.commit(), InputError);
    EXPECT_EQ(contents_of(old), "old");
    EXPECT_EQ(files_in(folder), 2);
}

TEST(OutputFile, AFailedWriteLeavesEveryOldFileAndNoNewOne) {
    const ScratchFolder folder;
    const fs::path small = folder.write("small", "old");
    const fs::path large = folder.write("large", "old");
    EXPECT_THAT(
        [&] {
            const FileSizeLimit limit(100);
            OutputFiles files;
            files.add(small, "new");
            files.add(large, std::string(200, 'x'));
            files.commit();
        },
        ThrowsMessage<InputError>(HasSubstr("large: cannot write")));
    EXPECT_EQ(contents_of(small), "old");
    EXPECT_EQ(contents_of(large), "old");
    EXPECT_EQ(files_in(folder), 2);
}

TEST(OutputFile, WritesIntoAPipe) {
    const ScratchFolder folder;
    const fs::path pipe = folder.path() / "pipe";
    ASSERT_EQ(mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR), 0);
    check_output_path(pipe);
    const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
    write_file(pipe, "new");
    std::string received(3, '\0');
    EXPECT_EQ(read(reader, received.data(), received.size()), 3);
    close(reader);
    EXPECT_EQ(received, "new");
    EXPECT_TRUE(fs::is_fifo(pipe));
}

TEST(OutputFile, ASetMayHaveMoreFilesThanAProcessCanOpen) {
    const ScratchFolder folder;
    folder.write("150", "old");
    rlimit before{};
    getrlimit(RLIMIT_NOFILE, &before);
    const rlimit few{.rlim_cur = 100, .rlim_max = before.rlim_max};
    setrlimit(RLIMIT_NOFILE, &few);
    EXPECT_NO_THROW({
        OutputFiles files(Durable::replacements);
        for (int number = 0; number < 200; ++number) {
            files.add(folder.path() / std::to_string(number), "new");
        }
        files.commit();
    });
    setrlimit(RLIMIT_NOFILE, &before);
    EXPECT_EQ(files_in(folder), 200);
    EXPECT_EQ(contents_of(folder.path() / "150"), "new");
}

TEST(OutputFile, CheckingAPathRefusesBadOnesAndLeavesNothing) {
    const ScratchFolder folder;
    check_output_path(folder.path() / "good.png");
    EXPECT_THROW(check_output_path(folder.path()), InputError);
    EXPECT_THROW(check_output_path(folder.path() / "missing/a.png"), InputError);
    EXPECT_THROW(check_output_path(folder.path() / std::string(300, 'a')), InputError);
    EXPECT_EQ(files_in(folder), 0);
}

} // namespace
} // namespace luxel
