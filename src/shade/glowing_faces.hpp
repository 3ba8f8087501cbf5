#pragma once

#include "surface/layout.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

namespace luxel::shade {

[[nodiscard]] inline bool emits(const scene::Material& material) {
    return !material.unlit && material.emission != glm::vec3(0.0F);
}

/// The faces of one grid instance's emissive cells that light can leave.
class GlowingFaces {
public:
    struct Face {
        glm::ivec3 cell{0};
        scene::MaterialId value = scene::air;
        /// 0 to 5 for -X, +X, -Y, +Y, -Z, +Z.
        std::uint8_t side = 0;
    };
    struct Changes {
        std::vector<Face> removed;
        std::vector<Face> added;
    };

    /// Searches the bricks in which the grid has changed, and their neighbours. The same materials
    /// must glow as in earlier calls.
    [[nodiscard]] Changes follow(const surface::Layout& layout, std::size_t instance);

    [[nodiscard]] std::vector<Face> all() const;
    [[nodiscard]] bool empty() const { return faces_.empty(); }

private:
    std::shared_ptr<const scene::VoxelGrid> grid_;
    /// By brick. No list is empty.
    std::map<std::array<int, 3>, std::vector<Face>> faces_;
};

} // namespace luxel::shade
