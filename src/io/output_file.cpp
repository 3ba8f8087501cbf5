#include "luxel/output_file.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <system_error>
#include <tuple>
#include <utility>

namespace luxel {
namespace {

namespace fs = std::filesystem;

constexpr const char* own_descriptors = "/proc/self/fd";

void require(bool has_succeeded) {
    if (!has_succeeded) {
        throw std::system_error(errno, std::generic_category());
    }
}

std::string_view remedy_for(const std::error_code& error) {
    switch (error.value()) {
    case ENOSPC:
    case EDQUOT:
        return "; free some space, or write to another disk";
    case ENOENT:
        return "; its folder must exist";
    default:
        return "";
    }
}

/// Runs `action`, and blames `file` for what the system refuses.
void writing(const fs::path& file, const std::function<void()>& action) {
    try {
        action();
    } catch (const std::system_error& error) {
        throw InputError(fmt::format("{}: cannot write: {}{}", file.string(),
                                     error.code().message(), remedy_for(error.code())));
    }
}

class Descriptor {
public:
    Descriptor(const fs::path& file, int flags)
        : number_(open(file.c_str(), flags | O_CLOEXEC, DEFFILEMODE)) {}
    /// Shares the other's place in its file.
    explicit Descriptor(int other) : number_(fcntl(other, F_DUPFD_CLOEXEC, 0)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        // The caller may be about to read errno.
        if (const int error = errno; is_open()) {
            close(number_);
            errno = error;
        }
    }

    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    [[nodiscard]] int number() const { return number_; }

    void write_all(std::string_view bytes) const {
        while (!bytes.empty()) {
            const ssize_t count = TEMP_FAILURE_RETRY(write(number_, bytes.data(), bytes.size()));
            require(count >= 0);
            bytes.remove_prefix(count);
        }
        // A network file system may report a full disk only when a descriptor is closed.
        const int copy = fcntl(number_, F_DUPFD_CLOEXEC, 0);
        require(copy >= 0 && close(copy) == 0);
    }

private:
    int number_;
};

bool is_descriptor(const fs::path& file) {
    std::error_code missing;
    return fs::equivalent(file.parent_path(), own_descriptors, missing);
}

/// Follows links, also to a file that does not exist yet. It refuses what a rename would not, which
/// asks neither whether the old file is protected nor what it is.
fs::path destination_of(const fs::path& file) {
    if (fs::is_directory(file) || !file.has_filename()) {
        throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    }
    require(!fs::exists(file) || access(file.c_str(), W_OK) == 0);
    fs::path destination = fs::absolute(file);
    while (fs::is_symlink(destination) && !is_descriptor(destination)) {
        destination = destination.parent_path() / fs::read_symlink(destination);
    }
    return destination;
}

/// The file behind /dev/stdout may be a log that other text goes to as well.
bool is_stream(const fs::path& destination) {
    return fs::is_other(destination) || is_descriptor(destination);
}

void write_to_stream(const fs::path& destination, std::string_view bytes) {
    require(fs::exists(destination));
    const Descriptor stream = is_descriptor(destination)
                                  ? Descriptor(std::stoi(destination.filename()))
                                  : Descriptor(destination, O_WRONLY);
    require(stream.is_open());
    stream.write_all(bytes);
}

/// Offers hidden names beside `destination` until `create` has made one. They are the same in every
/// process, so what a killed one has left goes with a later write.
fs::path claim_hidden_name(const fs::path& destination,
                           const std::function<bool(const fs::path&)>& create) {
    constexpr std::chrono::minutes longest_pause{1};
    for (int attempt = 0;; ++attempt) {
        fs::path name =
            destination.parent_path() /
            fmt::format(".luxel-{:x}-{}.tmp", fs::hash_value(destination.filename()), attempt);
        std::error_code missing;
        const fs::file_time_type written = fs::last_write_time(name, missing);
        if (!missing && written < fs::file_time_type::clock::now() - longest_pause) {
            unlink(name.c_str());
        }
        if (create(name)) {
            return name;
        }
        require(errno == EEXIST);
    }
}

} // namespace

/// It has no name until it is placed, so a killed process leaves nothing. On a file system without
/// such files, as NFS is, it has a hidden one.
class OutputFiles::Staged {
public:
    Staged(fs::path file, fs::path destination)
        : file_(std::move(file)), destination_(std::move(destination)) {
        if (access(own_descriptors, X_OK) == 0) {
            descriptor_.emplace(folder(), O_WRONLY | O_TMPFILE);
        }
        if (!descriptor_ || !descriptor_->is_open()) {
            hidden_ = claim_hidden_name(destination_, [&](const fs::path& name) {
                return descriptor_.emplace(name, O_WRONLY | O_CREAT | O_EXCL).is_open();
            });
        }
    }
    Staged(const Staged&) = delete;
    Staged& operator=(const Staged&) = delete;
    ~Staged() {
        if (!hidden_.empty()) {
            unlink(hidden_.c_str());
        }
    }

    [[nodiscard]] const fs::path& file() const { return file_; }
    [[nodiscard]] fs::path folder() const { return destination_.parent_path(); }

    void write(std::string_view bytes) {
        struct stat old{};
        replaces_ = stat(destination_.c_str(), &old) == 0;
        if (replaces_) {
            // Only root may give a file away, and some file systems have no permissions.
            std::ignore = fchown(descriptor_->number(), old.st_uid, static_cast<gid_t>(-1));
            std::ignore = fchown(descriptor_->number(), static_cast<uid_t>(-1), old.st_gid);
            fchmod(descriptor_->number(), old.st_mode & ACCESSPERMS);
        }
        descriptor_->write_all(bytes);
    }

    void flush(Durable durable) const {
        if (descriptor_ && (durable == Durable::all || replaces_)) {
            require(fsync(descriptor_->number()) == 0 || errno == EINVAL);
        }
    }

    void close() {
        if (hidden_.empty()) {
            hide();
        }
        descriptor_.reset();
    }

    void place(bool may_be_withdrawn) {
        if (hidden_.empty()) {
            if (link_as(destination_)) {
                return;
            }
            require(errno == EEXIST);
            hide();
        }
        if (may_be_withdrawn && replaces_) {
            if (renameat2(AT_FDCWD, hidden_.c_str(), AT_FDCWD, destination_.c_str(),
                          RENAME_EXCHANGE) == 0) {
                return;
            }
            require(errno != ENOSPC && errno != EDQUOT);
        }
        require(std::rename(hidden_.c_str(), destination_.c_str()) == 0);
        hidden_.clear();
    }

    /// After `place`. The old file has the hidden name, if the file system could exchange the two.
    void withdraw() {
        if (!hidden_.empty()) {
            std::rename(std::exchange(hidden_, {}).c_str(), destination_.c_str());
        } else if (!replaces_) {
            unlink(destination_.c_str());
        }
    }

private:
    void hide() {
        hidden_ =
            claim_hidden_name(destination_, [&](const fs::path& name) { return link_as(name); });
    }

    [[nodiscard]] bool link_as(const fs::path& name) const {
        const std::string source = fmt::format("{}/{}", own_descriptors, descriptor_->number());
        return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
    }

    fs::path file_;
    fs::path destination_;
    std::optional<Descriptor> descriptor_;
    fs::path hidden_;
    bool replaces_ = false;
};

OutputFiles::OutputFiles(Durable durable) : durable_(durable) {}

OutputFiles::~OutputFiles() = default;

void OutputFiles::add(const fs::path& file, std::string_view bytes) {
    writing(file, [&] {
        const fs::path destination = destination_of(file);
        if (is_stream(destination)) {
            write_to_stream(destination, bytes);
            return;
        }
        auto staged = std::make_unique<Staged>(file, destination);
        staged->write(bytes);
        // A process may usually have only 1,024 open files.
        if (constexpr std::size_t most_open = 32; staged_.size() >= most_open) {
            staged->flush(durable_);
            staged->close();
        }
        staged_.push_back(std::move(staged));
    });
}

void OutputFiles::commit() {
    std::vector<std::unique_ptr<Staged>> files = std::exchange(staged_, {});
    std::set<fs::path> folders;
    for (const auto& staged : files) {
        writing(staged->file(), [&] { staged->flush(durable_); });
        if (durable_ == Durable::all) {
            folders.insert(staged->folder());
        }
    }
    std::size_t placed = 0;
    try {
        for (; placed < files.size(); ++placed) {
            writing(files[placed]->file(),
                    [&] { files[placed]->place(placed + 1 < files.size()); });
        }
    } catch (...) {
        while (placed > 0) {
            files[--placed]->withdraw();
        }
        throw;
    }
    files.clear();
    // The files are there by now, and not every folder can be flushed.
    for (const fs::path& folder : folders) {
        fsync(Descriptor(folder, O_RDONLY).number());
    }
}

void check_output_path(const fs::path& file) {
    writing(file, [&] {
        if (!is_stream(destination_of(file))) {
            // An empty file fits on a full disk.
            OutputFiles().add(file, "?");
        }
    });
}

void write_file(const fs::path& file, std::string_view bytes, Durable durable) {
    OutputFiles files(durable);
    files.add(file, bytes);
    files.commit();
}

} // namespace luxel
