#include "window/panel.hpp"

#include "console.hpp"
#include "model/false_color.hpp"
#include "names.hpp"
#include "window/widgets.hpp"

#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <string>

namespace luxel::view {
namespace {

constexpr auto gait_names =
    std::to_array<Named<Gait>>({{"Orbit", Gait::orbit}, {"Fly", Gait::fly}, {"Walk", Gait::walk}});

constexpr auto action_names = std::to_array<Named<Action>>({{"Pick", Action::pick},
                                                            {"Add", Action::add},
                                                            {"Erase", Action::erase},
                                                            {"Paint", Action::paint}});

constexpr auto brush_names =
    std::to_array<Named<Brush>>({{"Box", Brush::box}, {"Sphere", Brush::sphere}});

constexpr auto sky_names = std::to_array<Named<SkyModel>>(
    {{"analytic", SkyModel::analytic}, {"uniform", SkyModel::uniform}, {"image", SkyModel::image}});

constexpr auto profile_names = std::to_array<Named<Profile>>({
    {"refine when still", Profile::refining},
    {"realtime", Profile::realtime},
    {"reference", Profile::reference},
});

constexpr auto display_names = std::to_array<Named<Display>>({
    {"picture", Display::picture},
    {"plain lit", Display::plain},
    {"difference", Display::difference},
    {"furnace", Display::furnace},
    {"guide", Display::aov},
});

bool section(const char* title, bool starts_open = false) {
    return ImGui::CollapsingHeader(title, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

void draw_sun(Sun& sun) {
    if (double hour = hour_of(sun.direction); slider("Hour", hour, 0.0, 24.0)) {
        sun = moved(sun, sun_direction_at(hour));
    }
    const glm::dvec3& way = sun.direction;
    glm::dvec2 degrees = glm::degrees(
        glm::dvec2(std::atan2(way.x, way.z), std::atan2(way.y, std::hypot(way.x, way.z))));
    const bool has_turned = slider("Azimuth", degrees.x, -179.9, 179.9);
    if (slider("Elevation", degrees.y, -89.9, 89.9) || has_turned) {
        const glm::dvec2 angles = glm::radians(degrees);
        sun = moved(sun, {std::sin(angles.x) * std::cos(angles.y), std::sin(angles.y),
                          std::cos(angles.x) * std::cos(angles.y)});
    }
    if (slider("Radius", sun.radius_degrees, 0.0, 30.0)) {
        sun = moved(sun, sun.direction);
    }
    if (bool is_set = is_white(sun); ImGui::Checkbox("White", &is_set)) {
        sun.irradiance = is_set ? glm::vec3(3.0F) : daylight_sun(sun.direction).irradiance;
    }
    if (float lux = sun.irradiance.r;
        is_white(sun) && slider("Lux", lux, 0.01F, 2e5F, logarithmic)) {
        sun.irradiance = glm::vec3(lux);
    }
}

void draw_sky(Sky& sky) {
    if (choose("Sky", sky.model, sky_names,
               [&](SkyModel model) { return model != SkyModel::image || sky.image; })) {
        sky.color = glm::vec3(1.0F);
    }
    if (sky.model == SkyModel::uniform) {
        drag_amounts("Radiance", sky.color);
    } else if (float factor = sky.color.g; slider("Intensity", factor, 0.0F, 100.0F, logarithmic)) {
        sky.color = glm::vec3(factor);
    }
    if (sky.model == SkyModel::image) {
        slider("Rotation", sky.rotation_degrees, -180.0, 180.0);
    }
}

void draw_profile(const char* title, RenderChoices& choices) {
    constexpr std::uint32_t most_bounces = 64;
    ImGui::PushID(title);
    ImGui::Separator();
    ImGui::TextUnformatted(title);
    RenderSettings settings = choices.settings();
    const bool is_realtime = settings.mode == Mode::realtime;
    const bool has_other_count = slider("Bounces", settings.bounces, 0, most_bounces, logarithmic);
    if (slider("Smooth ones", settings.smooth_bounces, 0, most_bounces, logarithmic) ||
        has_other_count) {
        choices.bounces = settings.bounces;
        choices.smooth_bounces = settings.smooth_bounces;
    }
    if (choose("Denoiser", settings.denoiser, denoiser_names,
               [&](Denoiser denoiser) { return !is_realtime || denoiser != Denoiser::oidn; })) {
        choices.denoiser = settings.denoiser;
    }
    if (is_realtime && choose("Reuse", settings.reuse, reuse_names)) {
        choices.reuse = settings.reuse;
    }
    ImGui::PopID();
}

void draw_display(Controls& controls) {
    choose("View", controls.display, display_names);
    if (controls.display == Display::aov) {
        choose("Guide", controls.aov, cli::aov_names);
        draw_text(legend_of(controls.aov));
    } else if (controls.display == Display::difference) {
        draw_text("When still: red where realtime is brighter than the reference, blue where it is "
                  "darker.");
    } else if (controls.display == Display::furnace) {
        draw_text("Whatever is darker than the sky has lost light.");
    }
}

bool draw_color(glm::vec3& color) {
    glm::vec3 encoded = glm::convertLinearToSRGB(color);
    const bool has_changed = ImGui::ColorEdit3("Colour", &encoded.x);
    if (has_changed) {
        color = glm::convertSRGBToLinear(glm::clamp(encoded, 0.0F, 1.0F));
    }
    return has_changed;
}

bool draw_material(Material& material) {
    bool has_changed = draw_color(material.base_color);
    has_changed |= drag_amounts("Emission", material.emission);
    has_changed |= slider("Roughness", material.roughness, 0.0F, 1.0F);
    has_changed |= slider("Metallic", material.metallic, 0.0F, 1.0F);
    has_changed |= slider("Specular", material.specular, 0.0F, 1.0F);
    has_changed |= slider("Transmission", material.transmission, 0.0F, 1.0F);
    has_changed |= slider("IOR", material.ior, 1.0F, 3.0F);
    if (material.transmission > 0.0F) {
        has_changed |= drag_amounts("Absorption", material.absorption);
        has_changed |= drag_amounts("Scattering", material.scattering);
        has_changed |= slider("Anisotropy", material.anisotropy, -0.99F, 0.99F);
    }
    return has_changed;
}

void draw_row(const std::string& name, const std::string& value) {
    ImGui::TextUnformatted(fmt::format("{:<22}{:>14}", name, value).c_str());
}

} // namespace

void draw_camera_section(Session& session) {
    if (!section("Camera", true)) {
        return;
    }
    choose_in_row(session.navigator.gait, gait_names);
    if (Camera& camera = session.navigator.camera; camera.projection == Projection::perspective) {
        slider("Field of view", camera.fov_degrees, 5.0, 120.0);
    }
    const std::vector<Camera>& stored = session.document.scene().cameras();
    if (!stored.empty() && ImGui::BeginCombo("Stored", "go to")) {
        for (std::size_t index = 0; index < stored.size(); ++index) {
            if (ImGui::Selectable(std::to_string(index).c_str())) {
                session.jump_to(stored[index]);
            }
            // A label would end at a ## in the name.
            ImGui::SameLine();
            ImGui::TextUnformatted(cli::printable(stored[index].name).c_str());
        }
        ImGui::EndCombo();
    }
}

void draw_light_section(Session& session) {
    if (!section("Light")) {
        return;
    }
    const Scene& scene = session.document.scene();
    Environment& environment = session.controls.environment;
    if (bool shines = environment.sun.has_value(); ImGui::Checkbox("Sun", &shines)) {
        const Sun usual = scene.environment().sun.value_or(daylight_sun(sun_direction_at(14.0)));
        environment.sun = shines ? std::optional(usual) : std::nullopt;
    }
    ImGui::SameLine();
    if (bool is_there = environment.ground.has_value(); ImGui::Checkbox("Ground", &is_there)) {
        const Ground usual = scene.environment().ground.value_or(scene.ground());
        environment.ground = is_there ? std::optional(usual) : std::nullopt;
    }
    if (environment.sun) {
        draw_sun(*environment.sun);
    }
    ImGui::Separator();
    draw_sky(environment.sky);
}

void draw_render_section(Controls& controls, const DeviceInfo& device, float& scale) {
    if (section("Picture", true)) {
        draw_display(controls);
        choose("Profile", controls.profile, profile_names);
        if (float stops = controls.exposure.value_or(0.0F);
            slider("##exposure", stops, -24.0F, 24.0F)) {
            controls.exposure = stops;
        }
        ImGui::SameLine(0.0F, ImGui::GetStyle().ItemInnerSpacing.x);
        if (ImGui::Button("Auto exposure")) {
            controls.exposure.reset();
        }
    }
    if (!section("Rendering")) {
        return;
    }
    choose("Tone map", controls.tone_map, tone_map_names);
    slider("Resolution", scale, 0.05F, 1.0F);
    choose("Tracer", controls.tracer.tracer, cli::tracer_names, [&](Tracer tracer) {
        return tracer == Tracer::automatic || std::ranges::count(device.tracers, tracer) > 0;
    });
    draw_profile("Realtime", controls.realtime);
    draw_profile("Reference", controls.reference);
    if (std::uint32_t samples = controls.samples();
        slider("Samples", samples, 1, 65536, logarithmic)) {
        controls.reference.samples = samples;
    }
}

void draw_statistics_section(const Status& status, const PresentedTimes& presented) {
    if (!section("Times and memory")) {
        return;
    }
    const auto milliseconds = [](double amount) { return fmt::format("{:.2f} ms", amount); };
    draw_row("tracer", std::string(name_of(status.tracer, cli::tracer_names)));
    draw_row("presented, median", milliseconds(presented.percentile_ms(50)));
    draw_row("presented, p99", milliseconds(presented.percentile_ms(99)));
    ImGui::Separator();
    for (const auto& [pass, seconds] : status.pass_seconds) {
        draw_row(pass, milliseconds(1e3 * seconds));
    }
    ImGui::Separator();
    for (const auto& [category, amount] : status.memory.categories) {
        draw_row(category, cli::format_bytes(amount.current));
    }
    draw_row("total", cli::format_bytes(status.memory.total.current));
    draw_row("peak", cli::format_bytes(status.memory.total.peak));
    draw_row("budget", cli::format_bytes(status.memory.budget));
}

void draw_brush_section(Session& session) {
    if (section("Tool", true)) {
        choose_in_row(session.tool.action, action_names);
        choose_in_row(session.tool.brush, brush_names);
        ImGui::SliderInt("Size", &session.tool.size, 1, Tool::largest_size, "%d", logarithmic);
    }
}

void draw_material_section(Session& session) {
    const std::uint32_t count = session.document.scene().material_count();
    if (count == 0 || !section("Material")) {
        return;
    }
    std::uint32_t& number = session.tool.material;
    number = std::clamp(number, 1U, count);
    slider("Number", number, 1, count);
    Material material = session.document.scene().material(number);
    draw_text("Name: " + material.name);
    if (draw_material(material)) {
        session.document.apply(Edit().define(number, material));
    }
    if (ImGui::Button("Copy as a new material")) {
        session.document.apply(Edit().define(count + 1, material));
        number = count + 1;
    }
}

void draw_instance_section(Session& session) {
    if (!section("Instance")) {
        return;
    }
    if (!session.placement) {
        draw_text("Pick one in the picture.");
        return;
    }
    Placement& placement = *session.placement;
    draw_text(fmt::format("{} {}", placement.instance(),
                          session.document.scene().instance_name(placement.instance())));
    bool has_changed = drag("Position", placement.position, 0.02F);
    has_changed |= drag("Turn", placement.degrees, 0.5F);
    has_changed |= slider("Scale", placement.scale, 0.01, 100.0, logarithmic);
    if (has_changed) {
        session.document.apply(Edit().place(placement.instance(), placement.transform()));
    }
}

} // namespace luxel::view
