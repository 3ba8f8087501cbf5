#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace luxel::gpu {

struct EmbeddedShader {
    std::string_view name;
    std::span<const std::uint32_t> spirv;
};

/// Every shader that the build compiled.
[[nodiscard]] std::span<const EmbeddedShader> embedded_shaders();

/// NAME.spv from `folder` if it is there, else the embedded shader.
[[nodiscard]] std::vector<std::uint32_t> load_shader(std::string_view name,
                                                     const std::filesystem::path& folder);

} // namespace luxel::gpu
