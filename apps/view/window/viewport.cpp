#include "window/viewport.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>

namespace luxel::view {
namespace {

constexpr double radians_per_pixel = 0.005;

glm::dvec2 to_vector(const ImVec2& pair) {
    return {pair.x, pair.y};
}

double axis(int negative_key, int positive_key) {
    return (ImGui::IsKeyDown(positive_key) ? 1.0 : 0.0) -
           (ImGui::IsKeyDown(negative_key) ? 1.0 : 0.0);
}

Steering read_steering(bool left_button_turns, double seconds) {
    const ImGuiIO& io = ImGui::GetIO();
    Steering steering{.hurries = io.KeyShift, .seconds = seconds};
    if (!io.WantCaptureMouse) {
        const glm::dvec2 way = to_vector(io.MouseDelta);
        const bool drags = ImGui::IsMouseDragging(ImGuiMouseButton_Right) ||
                           (left_button_turns && ImGui::IsMouseDragging(ImGuiMouseButton_Left));
        if (ImGui::IsMouseDragging(ImGuiMouseButton_Middle) || (drags && io.KeyCtrl)) {
            steering.pan = way / static_cast<double>(io.DisplaySize.y);
        } else if (drags) {
            steering.turn = way * radians_per_pixel;
        }
        steering.wheel = io.MouseWheel;
    }
    if (!io.WantCaptureKeyboard && !io.KeyCtrl) {
        steering.push = {axis(GLFW_KEY_A, GLFW_KEY_D),
                         ImGui::IsKeyDown(GLFW_KEY_SPACE) ? 1.0 : axis(GLFW_KEY_Q, GLFW_KEY_E),
                         axis(GLFW_KEY_S, GLFW_KEY_W)};
    }
    return steering;
}

void outline(const Edit::Stroke& stroke, const Scene& scene, const Sight& sight) {
    const auto pixel_of = [&](int corner) {
        return sight.pixel_of(scene.transform(stroke.instance) *
                              corner_of(stroke.box.min, stroke.box.max, corner));
    };
    for (int corner = 0; corner < 8; ++corner) {
        for (const int side : {1, 2, 4}) {
            const std::optional<glm::vec2> from = pixel_of(corner);
            const std::optional<glm::vec2> to = pixel_of(corner | side);
            if ((corner & side) == 0 && from && to) {
                ImGui::GetBackgroundDrawList()->AddLine({from->x, from->y}, {to->x, to->y},
                                                        IM_COL32(255, 220, 60, 220));
            }
        }
    }
}

/// Fills the gap that a quick drag leaves between frames, which a large brush covers by itself.
void draw_line(Session& session, const Sight& sight, const glm::dvec2& from, const glm::dvec2& to) {
    constexpr int most_strokes = 64;
    const int strokes =
        std::min(static_cast<int>(glm::distance(from, to)), most_strokes / session.tool.size) + 1;
    for (int count = 1; count <= strokes; ++count) {
        const glm::dvec2 pixel = glm::mix(from, to, static_cast<double>(count) / strokes);
        if (const std::optional<Edit::Stroke> stroke = session.aim(sight.ray_through(pixel))) {
            session.draw(*stroke);
        }
    }
}

} // namespace

std::optional<glm::dvec2> work_in_viewport(Session& session, double seconds) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool picks = session.tool.action == Action::pick;
    session.navigator.steer(read_steering(picks || io.KeyCtrl, seconds), session.voxels(),
                            session.floor());
    if (io.WantCaptureMouse) {
        return std::nullopt;
    }

    const glm::dvec2 size = to_vector(io.DisplaySize);
    const glm::dvec2 cursor = to_vector(io.MousePos) + 0.5;
    const Sight sight(session.navigator.camera, size);
    if (const std::optional<Edit::Stroke> stroke = session.aim(sight.ray_through(cursor))) {
        outline(*stroke, session.document.scene(), sight);
    }
    if (!picks && !io.KeyCtrl && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        draw_line(session, sight, cursor - to_vector(io.MouseDelta), cursor);
    }
    const bool is_click = ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                          to_vector(ImGui::GetMouseDragDelta()) == glm::dvec2(0.0);
    return picks && is_click ? std::optional(cursor / size) : std::nullopt;
}

} // namespace luxel::view
