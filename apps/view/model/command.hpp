#pragma once

#include "luxel/camera.hpp"
#include "model/controls.hpp"
#include "model/document.hpp"

#include <glm/vec2.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace luxel::view {

/// The arguments with which `luxel render` makes the picture that the view settles to, but for its
/// output.
[[nodiscard]] std::vector<std::string>
render_arguments(const Source& source, const LoadOptions& load, const Camera& camera,
                 const Controls& controls, const glm::uvec2& size);

/// The whole command, quoted for a POSIX shell.
[[nodiscard]] std::string render_command(const std::vector<std::string>& arguments,
                                         const std::filesystem::path& output);

} // namespace luxel::view
