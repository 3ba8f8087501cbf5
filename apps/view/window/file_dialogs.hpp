#pragma once

#include "model/session.hpp"
#include "window/notices.hpp"
#include "window/window.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

namespace luxel::view {

/// The questions around opening and saving, one at a time.
class FileDialogs {
public:
    using Action = std::function<void()>;
    using FileAction = std::function<void(const std::filesystem::path&)>;

    explicit FileDialogs(Notices& notices) : notices_(&notices) {}

    [[nodiscard]] bool is_open() const { return question_ != Question::none; }

    void ask_for_file_to_open(FileAction open);
    /// To the file of the last save, if there was one.
    void save(Session& session);
    void save_as(const Session& session);
    /// Runs `leave` once no edit can be lost by it, or the user has given them up.
    void before_leaving(const Session* session, Action leave);

    /// `session` is null only before a world is open.
    void draw(Session* session, const Chord& chord);

private:
    enum class Question : std::uint8_t { none, open, name, review, unsaved };

    void ask(Question question);
    void draw_question(Session* session, const Chord& chord);
    void draw_review(Session& session, const Chord& chord);
    /// Whether the user has confirmed the name.
    bool draw_name_field(const char* confirm);
    void review(Session& session);
    void write(Session& session);
    void finish();

    Notices* notices_;
    Question question_ = Question::none;
    bool is_new_question_ = false;
    std::string file_;
    std::string error_;
    SaveReview review_;
    FileAction open_;
    /// What waits for the save.
    Action leave_;
};

/// A modal window in the middle of the picture, which stays for as long as this is called.
void draw_modal(const char* title, const std::function<void()>& contents);

} // namespace luxel::view
