#include "window/notices.hpp"

#include "console.hpp"
#include "luxel/log.hpp"

#include <imgui.h>

#include <string_view>

namespace luxel::view {
namespace {

constexpr double seconds_shown = 8.0;
constexpr std::size_t most_shown = 4;

} // namespace

Notices::Notices() {
    set_log_callback([this](LogLevel level, std::string_view text) {
        post((level == LogLevel::info ? "" : "warning: ") + std::string(text));
    });
}

Notices::~Notices() {
    set_log_callback({});
}

void Notices::post(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    if (notices_.empty() || notices_.back().text != text) {
        cli::print_message(text);
        notices_.push_back({text, {}});
    }
}

void Notices::draw() {
    const std::scoped_lock lock(mutex_);
    while (notices_.size() > most_shown ||
           (!notices_.empty() && notices_.front().age.seconds() > seconds_shown)) {
        notices_.pop_front();
    }
    if (notices_.empty()) {
        return;
    }
    const ImVec2 corner = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(corner, ImGuiCond_Always, {1.0F, 1.0F});
    ImGui::Begin("Notices", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(corner.x * 0.6F);
    for (const Notice& notice : notices_) {
        ImGui::TextUnformatted(cli::printable(notice.text).c_str());
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
}

} // namespace luxel::view
