#pragma once

#include "luxel/save.hpp"
#include "luxel/scene.hpp"

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace luxel::view {

/// The files that hold a world.
struct Source {
    /// None means the built-in street.
    std::vector<std::filesystem::path> files;
    /// What they give without options, if that is known.
    std::optional<Environment> environment;
};

/// What a user must hear before a save.
struct SaveReview {
    /// With any, the world cannot be saved in that format.
    std::vector<std::string> obstacles;
    /// Those that the last save to the same file did not have.
    std::vector<std::string> losses;
    /// Files that the world was read from, and that the save would replace.
    std::vector<std::filesystem::path> originals;
    /// Other files that it would replace, and that are not as this document wrote them.
    std::vector<std::filesystem::path> strangers;

    [[nodiscard]] bool replaces_files() const { return !originals.empty() || !strangers.empty(); }
    [[nodiscard]] bool is_clear() const {
        return obstacles.empty() && losses.empty() && !replaces_files();
    }
};

/// A world, its history of edits, and what has been saved of it.
class Document {
public:
    static constexpr std::size_t most_undo_steps = 1000;

    /// `originals` are `files` and all that were read for them.
    Document(Scene scene, std::vector<std::filesystem::path> files,
             std::vector<std::filesystem::path> originals);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] std::string name() const;

    /// All edits until `end_step` are undone together. After an InputError nothing has changed.
    void apply(const Edit& edit);
    void end_step() { is_in_step_ = false; }
    [[nodiscard]] bool can_undo() const { return !earlier_.empty(); }
    [[nodiscard]] bool can_redo() const { return !later_.empty(); }
    void undo() { go(earlier_, later_); }
    void redo() { go(later_, earlier_); }

    [[nodiscard]] bool has_unsaved_edits() const;
    /// Where it was last saved; none before the first save.
    [[nodiscard]] const std::optional<std::filesystem::path>& saved_as() const { return saved_as_; }
    /// That file, or else one beside the original that does not exist yet.
    [[nodiscard]] std::filesystem::path suggested_file() const;

    /// Writes nothing. Throws an InputError for a file that cannot be written.
    [[nodiscard]] SaveReview review(const std::filesystem::path& file,
                                    const SaveOptions& options) const;
    /// Saves wherever it can, in the working folder if that works, and replaces no file. Returns
    /// the file, or throws an InputError.
    [[nodiscard]] std::filesystem::path rescue(const SaveOptions& options) const;
    /// For after the user has agreed to the review.
    void save(const std::filesystem::path& file, const SaveOptions& options);

private:
    void go(std::deque<Scene>& from, std::deque<Scene>& to);

    Scene scene_;
    Scene saved_scene_;
    std::deque<Scene> earlier_;
    std::deque<Scene> later_;
    bool is_in_step_ = false;

    Source source_;
    std::vector<std::filesystem::path> originals_;
    std::optional<std::filesystem::path> saved_as_;
    std::vector<std::string> accepted_losses_;
    std::map<std::filesystem::path, std::filesystem::file_time_type> written_;
};

} // namespace luxel::view
