#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace luxel::gpu {

enum class ShaderStage : std::uint8_t {
    compute,
    ray_generation,
    miss,
    closest_hit,
    any_hit,
    vertex,
    fragment
};

/// What a SPIR-V module asks of the host.
struct Reflection {
    struct EntryPoint {
        std::string name;
        ShaderStage stage;
    };
    /// A constant buffer.
    struct Block {
        std::string name;
        std::uint32_t binding;
        std::size_t size;
    };
    /// A specialisation constant.
    struct Constant {
        std::string name;
        std::uint32_t id;
    };

    std::vector<EntryPoint> entry_points;
    /// In order of binding.
    std::vector<Block> blocks;
    std::vector<Constant> constants;
    /// Whether it indexes a texture table, which is then the second descriptor set.
    bool samples_textures = false;
    /// Threads in a compute shader's group.
    std::uint32_t group_size = 1;
};

struct Shader {
    std::vector<std::uint32_t> spirv;
    Reflection reflection;
};

[[nodiscard]] Reflection reflect(std::span<const std::uint32_t> spirv);

} // namespace luxel::gpu
