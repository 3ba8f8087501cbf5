#include "window/file_dialogs.hpp"

#include "luxel/error.hpp"
#include "window/widgets.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace luxel::view {
namespace {

template <typename Item> void draw_list(const char* heading, const std::vector<Item>& items) {
    if (!items.empty()) {
        draw_text(heading);
    }
    for (const Item& item : items) {
        ImGui::Bullet();
        draw_text(std::string(item));
    }
}

bool answer(const char* label, const Chord& chord, int key) {
    const bool is_clicked = ImGui::Button(label);
    ImGui::SameLine();
    return is_clicked || chord == Chord{key};
}

} // namespace

void draw_modal(const char* title, const std::function<void()>& contents) {
    constexpr float width_in_lines = 38.0F;
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    const float width = std::min(room.x, width_in_lines * ImGui::GetFontSize());
    if (!ImGui::IsPopupOpen(title)) {
        ImGui::OpenPopup(title);
    }
    ImGui::SetNextWindowPos({room.x / 2.0F, room.y / 2.0F}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0.0F}, {width, room.y});
    if (ImGui::BeginPopupModal(title, nullptr,
                               ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) {
        contents();
        ImGui::EndPopup();
    }
}

void FileDialogs::ask(Question question) {
    question_ = question;
    is_new_question_ = true;
    error_.clear();
}

void FileDialogs::ask_for_file_to_open(FileAction open) {
    open_ = std::move(open);
    file_.clear();
    ask(Question::open);
}

void FileDialogs::save(Session& session) {
    save_as(session);
    if (session.document.saved_as()) {
        review(session);
    }
}

void FileDialogs::save_as(const Session& session) {
    file_ = session.document.suggested_file();
    ask(Question::name);
}

void FileDialogs::before_leaving(const Session* session, Action leave) {
    leave_ = std::move(leave);
    if (session != nullptr && session->document.has_unsaved_edits()) {
        ask(Question::unsaved);
    } else {
        finish();
    }
}

void FileDialogs::finish() {
    ask(Question::none);
    if (const Action leave = std::exchange(leave_, {})) {
        leave();
    }
}

void FileDialogs::review(Session& session) {
    try {
        review_ = session.document.review(file_, session.save_options());
        ask(Question::review);
    } catch (const InputError& error) {
        ask(Question::name);
        error_ = error.what();
        return;
    }
    if (review_.is_clear()) {
        write(session);
    }
}

void FileDialogs::write(Session& session) {
    try {
        session.document.save(file_, session.save_options());
    } catch (const InputError& error) {
        ask(Question::name);
        error_ = error.what();
        return;
    }
    notices_->post("saved " + file_);
    finish();
}

void FileDialogs::draw(Session* session, const Chord& chord) {
    if (!is_open()) {
        return;
    }
    draw_modal(question_ == Question::open ? "Open" : "Save", [&] {
        // The key that raised a question does not answer it.
        draw_question(session, is_new_question_ ? Chord() : chord);
        if (is_open() && (ImGui::Button("Cancel (Esc)") || chord.key == GLFW_KEY_ESCAPE)) {
            leave_ = {};
            ask(Question::none);
        }
        if (!is_open()) {
            ImGui::CloseCurrentPopup();
        }
    });
}

void FileDialogs::draw_question(Session* session, const Chord& chord) {
    switch (question_) {
    case Question::open:
        draw_text("A scene, or an image for the sky. You can also drop files on the window.");
        if (draw_name_field("Open (Enter)")) {
            ask(Question::none);
            open_(file_);
        }
        break;
    case Question::name:
        draw_text("A .json scene file keeps the whole scene. A .vox file keeps the voxels.");
        if (draw_name_field("Save (Enter)")) {
            review(*session);
        }
        break;
    case Question::review:
        is_new_question_ = false;
        draw_review(*session, chord);
        break;
    case Question::unsaved:
        is_new_question_ = false;
        draw_text(session->document.name() + " has edits that are not saved.");
        if (answer("Save (S)", chord, GLFW_KEY_S)) {
            save(*session);
        } else if (answer("Discard (D)", chord, GLFW_KEY_D)) {
            finish();
        }
        break;
    case Question::none:
        break;
    }
}

bool FileDialogs::draw_name_field(const char* confirm) {
    if (is_new_question_) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1.0F);
    const bool is_entered = ImGui::InputText(
        "##file", &file_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    is_new_question_ = is_new_question_ && !ImGui::IsItemActive();
    if (!error_.empty()) {
        draw_text(error_);
    }
    const bool is_clicked = ImGui::Button(confirm);
    ImGui::SameLine();
    return (is_entered || is_clicked) && !file_.empty();
}

void FileDialogs::draw_review(Session& session, const Chord& chord) {
    const bool fits = review_.obstacles.empty();
    draw_list("The world does not fit this format:", review_.obstacles);
    if (fits) {
        draw_list("This format rounds or leaves out:", review_.losses);
        draw_list("This replaces what you opened:", review_.originals);
        draw_list("This replaces:", review_.strangers);
    }
    // Replacing has a key of its own, so that a second Enter cannot do it.
    if (fits && (review_.replaces_files() ? answer("Replace (R)", chord, GLFW_KEY_R)
                                          : answer("Save (S)", chord, GLFW_KEY_S))) {
        write(session);
    } else if (answer("Other name (N)", chord, GLFW_KEY_N)) {
        ask(Question::name);
    }
}

} // namespace luxel::view
