#pragma once

#include "console.hpp"
#include "luxel/names.hpp"

#include <glm/vec3.hpp>
#include <imgui.h>

#include <cstdint>
#include <string>
#include <string_view>

// A result tells whether the user has changed the value. Typed values keep to the limits too.
namespace luxel::view {

inline constexpr ImGuiSliderFlags linear = ImGuiSliderFlags_AlwaysClamp;
inline constexpr ImGuiSliderFlags logarithmic = linear | ImGuiSliderFlags_Logarithmic;

/// As it is, whatever it holds.
inline void draw_text(std::string_view text) {
    ImGui::TextWrapped("%s", cli::printable(text).c_str());
}

inline bool slider(const char* label, float& value, float least, float most,
                   ImGuiSliderFlags scale = linear) {
    return ImGui::SliderFloat(label, &value, least, most, "%.3f", scale);
}

inline bool slider(const char* label, double& value, double least, double most,
                   ImGuiSliderFlags scale = linear) {
    return ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &least, &most, "%.2f", scale);
}

inline bool slider(const char* label, std::uint32_t& value, std::uint32_t least, std::uint32_t most,
                   ImGuiSliderFlags scale = linear) {
    return ImGui::SliderScalar(label, ImGuiDataType_U32, &value, &least, &most, "%u", scale);
}

inline bool drag(const char* label, glm::dvec3& value, float speed) {
    return ImGui::DragScalarN(label, ImGuiDataType_Double, &value.x, 3, speed, nullptr, nullptr,
                              "%.2f");
}

inline bool drag_amounts(const char* label, glm::vec3& value) {
    return ImGui::DragFloat3(label, &value.x, 0.02F, 0.0F, 1e6F, "%.2f", linear);
}

/// Among the `names` that `is_offered`.
template <typename Value, std::size_t Count, typename Filter>
bool choose(const char* label, Value& value, const Names<Value, Count>& names,
            const Filter& is_offered) {
    const Value before = value;
    if (ImGui::BeginCombo(label, std::string(name_of(value, names)).c_str(),
                          ImGuiComboFlags_HeightLarge)) {
        for (const Named<Value>& named : names) {
            if (is_offered(named.value) &&
                ImGui::Selectable(std::string(named.name).c_str(), named.value == value)) {
                value = named.value;
            }
        }
        ImGui::EndCombo();
    }
    return value != before;
}

template <typename Value, std::size_t Count>
bool choose(const char* label, Value& value, const Names<Value, Count>& names) {
    return choose(label, value, names, [](Value) { return true; });
}

/// As a row of radio buttons.
template <typename Value, std::size_t Count>
void choose_in_row(Value& value, const Names<Value, Count>& names) {
    for (const Named<Value>& named : names) {
        if (&named != names.data()) {
            ImGui::SameLine();
        }
        if (ImGui::RadioButton(std::string(named.name).c_str(), named.value == value)) {
            value = named.value;
        }
    }
}

} // namespace luxel::view
