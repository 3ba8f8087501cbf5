#include "model/document.hpp"

#include "luxel/error.hpp"
#include "luxel/file_kind.hpp"
#include "luxel/output_file.hpp"
#include "spare_files.hpp"
#include "user_folders.hpp"

#include <algorithm>
#include <utility>

namespace luxel::view {
namespace {

namespace fs = std::filesystem;

fs::file_time_type written_at(const fs::path& file) {
    std::error_code missing;
    return fs::last_write_time(file, missing);
}

bool is_among(const fs::path& file, const std::vector<fs::path>& files) {
    return std::ranges::any_of(files, [&](const fs::path& other) {
        std::error_code missing;
        return fs::equivalent(file, other, missing);
    });
}

/// Under a name such that no file is replaced.
fs::path save_beside_others(const Scene& scene, const fs::path& wanted,
                            const SaveOptions& options) {
    fs::path file = cli::unused_file(wanted, [&](const fs::path& name) {
        return std::ranges::any_of(plan_save(scene, name, options).files, cli::is_taken);
    });
    save(scene, file, options);
    return file;
}

} // namespace

Document::Document(Scene scene, std::vector<fs::path> files, std::vector<fs::path> originals)
    : scene_(std::move(scene)), saved_scene_(scene_),
      source_{std::move(files), scene_.environment()}, originals_(std::move(originals)) {}

std::string Document::name() const {
    return source_.files.empty() ? "street" : source_.files.front().filename().string();
}

void Document::apply(const Edit& edit) {
    Scene before = std::exchange(scene_, scene_.edited(edit));
    if (!std::exchange(is_in_step_, true)) {
        earlier_.push_back(std::move(before));
    }
    if (earlier_.size() > most_undo_steps) {
        earlier_.pop_front();
    }
    later_.clear();
}

void Document::go(std::deque<Scene>& from, std::deque<Scene>& to) {
    end_step();
    if (!from.empty()) {
        to.push_back(std::exchange(scene_, from.back()));
        from.pop_back();
    }
}

bool Document::has_unsaved_edits() const {
    return scene_.snapshot() != saved_scene_.snapshot();
}

fs::path Document::suggested_file() const {
    if (saved_as_) {
        return *saved_as_;
    }
    fs::path file = source_.files.empty() ? fs::path(name()) : source_.files.front();
    // A backup's folder is no place for work, since the user is told to delete it.
    if (std::error_code missing; fs::equivalent(fs::absolute(file).parent_path().parent_path(),
                                                cli::state_folder(), missing)) {
        file = file.filename();
    }
    const bool is_one_vox = source_.files.size() == 1 && kind_of(file) == FileKind::vox;
    file.replace_filename(file.stem().string() + (is_one_vox ? "-edited.vox" : "-edited.json"));
    return cli::unused_file(file);
}

fs::path Document::rescue(const SaveOptions& options) const {
    std::string cause;
    for (const char* name : {"luxel-rescued.json", "luxel-rescued.vox"}) {
        try {
            return save_beside_others(scene_, name, options);
        } catch (const InputError& error) {
            cause = cause.empty() ? error.what() : cause;
        }
        if (const std::optional<fs::path> folder = cli::rescue_in_new_folder(
                [&](const fs::path& place) { luxel::save(scene_, place / name, options); })) {
            return *folder / name;
        }
    }
    throw InputError("the unsaved edits cannot be rescued: " + cause);
}

SaveReview Document::review(const fs::path& file, const SaveOptions& options) const {
    SavePlan plan = plan_save(scene_, file, options);
    SaveReview review{.obstacles = std::move(plan.obstacles), .losses = std::move(plan.losses)};
    if (file == saved_as_) {
        std::erase_if(review.losses, [&](const std::string& loss) {
            return std::ranges::count(accepted_losses_, loss) > 0;
        });
    }
    for (const fs::path& target : plan.files) {
        check_output_path(target);
        const auto own = written_.find(target);
        if (cli::is_taken(target) && (own == written_.end() || own->second != written_at(target))) {
            (is_among(target, originals_) ? review.originals : review.strangers).push_back(target);
        }
    }
    return review;
}

void Document::save(const fs::path& file, const SaveOptions& options) {
    SavePlan plan = plan_save(scene_, file, options);
    luxel::save(scene_, file, options);
    for (const fs::path& target : plan.files) {
        written_[target] = written_at(target);
    }
    end_step();
    saved_scene_ = scene_;
    saved_as_ = file;
    accepted_losses_ = std::move(plan.losses);
    source_ = {{file}, kind_of(file) == FileKind::scene_file ? options.environment : std::nullopt};
}

} // namespace luxel::view
