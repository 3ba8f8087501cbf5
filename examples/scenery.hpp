#pragma once

#include <luxel/scene.hpp>
#include <luxel/settings.hpp>

#include <glm/vec2.hpp>

#include <filesystem>
#include <vector>

inline luxel::Scene load_scene(const std::vector<std::filesystem::path>& files) {
    return files.empty() ? luxel::Scene::street() : luxel::Scene::load(files);
}

inline luxel::RenderSettings realtime_settings(const luxel::Scene& scene, glm::uvec2 size) {
    return luxel::with_profile({.width = size.x,
                                .height = size.y,
                                .camera = scene.default_camera(double(size.x) / size.y),
                                .environment = scene.environment()},
                               luxel::Mode::realtime);
}
