#include "model/backup.hpp"

#include "luxel/error.hpp"
#include "spare_files.hpp"

#include <dirent.h>
#include <sys/file.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace luxel::view {
namespace {

namespace fs = std::filesystem;

constexpr const char* scene_file = "unsaved.json";
/// A large world is copied less often, so that copying takes a twentieth of the time at most.
constexpr int pause_over_writing = 19;

/// Says that a folder's owner lives: the system lifts it however the process ends.
class FolderLock {
public:
    explicit FolderLock(const fs::path& folder)
        : folder_(opendir(folder.c_str()), closedir),
          is_held_(folder_ && flock(dirfd(folder_.get()), LOCK_EX | LOCK_NB) == 0) {}

    [[nodiscard]] bool is_held() const { return is_held_; }

private:
    std::unique_ptr<DIR, int (*)(DIR*)> folder_;
    bool is_held_;
};

} // namespace

/// Each has a new folder, so that a kill at any moment leaves a whole one.
class Backup::Copy {
public:
    Copy(const fs::path& home, Scene scene, const SaveOptions& options)
        : scene_(std::move(scene)), folder_(cli::new_folder(home, "unsaved")), lock_(folder_) {
        try {
            save(scene_, folder_ / scene_file, options);
        } catch (...) {
            remove();
            throw;
        }
    }

    [[nodiscard]] bool holds(const Scene& scene) const {
        return scene.snapshot() == scene_.snapshot();
    }

    void remove() const {
        std::error_code ignored;
        // First, so that no scene file is left without its side files.
        fs::remove(folder_ / scene_file, ignored);
        fs::remove_all(folder_, ignored);
    }

private:
    Scene scene_;
    fs::path folder_;
    FolderLock lock_;
};

Backup::Backup(fs::path home, std::chrono::milliseconds pause)
    : home_(std::move(home)), least_pause_(pause) {}

Backup::~Backup() = default;

std::vector<fs::path> Backup::abandoned() const {
    std::vector<fs::path> files;
    std::error_code missing;
    for (const fs::path& folder : fs::directory_iterator(home_, missing)) {
        if (cli::is_taken(folder / scene_file) && FolderLock(folder).is_held()) {
            files.push_back(folder / scene_file);
        }
    }
    return files;
}

void Backup::follow(const Session& session) {
    if (writing_.valid()) {
        if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            return;
        }
        const std::optional<std::string> failure = writing_.get();
        if (!std::exchange(is_failing_, failure.has_value()) && failure) {
            throw InputError("the unsaved edits have no backup: " + *failure);
        }
    }
    const Scene& scene = session.document.scene();
    if (!session.document.has_unsaved_edits()) {
        discard();
    } else if (Clock::now() >= due_ && !(copy_ && copy_->holds(scene))) {
        writing_ = std::async(std::launch::async, &Backup::replace_copy, this, scene,
                              session.save_options());
    }
}

void Backup::discard() {
    if (writing_.valid()) {
        std::exchange(writing_, {}).wait();
    }
    if (copy_) {
        std::exchange(copy_, {})->remove();
    }
}

std::optional<std::string> Backup::replace_copy(const Scene& scene, const SaveOptions& options) {
    const Clock::time_point start = Clock::now();
    std::optional<std::string> failure;
    try {
        if (home_.empty()) {
            throw InputError("neither HOME nor XDG_STATE_HOME is set");
        }
        if (const auto older =
                std::exchange(copy_, std::make_unique<Copy>(home_, scene, options))) {
            older->remove();
        }
    } catch (const std::exception& error) {
        failure = error.what();
    }
    due_ = Clock::now() + std::max(least_pause_, pause_over_writing * (Clock::now() - start));
    return failure;
}

} // namespace luxel::view
