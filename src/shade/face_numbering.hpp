#pragma once

#include "shade/glowing_faces.hpp"
#include "surface/layout.hpp"
#include "surface/surface_id.h"

#include <cstdint>
#include <vector>

namespace luxel::shade {

/// The surface ids of voxels' faces. They change when a grid outgrows its directory.
class FaceNumbering {
public:
    FaceNumbering() = default;
    explicit FaceNumbering(const surface::Layout& layout)
        : corners_(layout.voxels.corners), cell_bits_(layout.parameters.cell_bits),
          instance_shift_(layout.parameters.instance_shift) {}

    [[nodiscard]] std::uint64_t id_of(std::uint32_t grid, const GlowingFaces::Face& face) const {
        return shared::voxel_surface_id(cell_bits_, instance_shift_, grid,
                                        face.cell - corners_[grid], face.side);
    }

    /// What `other` calls the face that has this id. A triangle keeps its own.
    [[nodiscard]] std::uint64_t translated(std::uint64_t id, const FaceNumbering& other) const {
        auto take = [rest = id](std::uint32_t bits) mutable {
            const std::uint64_t low = rest & ((std::uint64_t{1} << bits) - 1);
            rest >>= bits;
            return low;
        };
        const auto side = static_cast<std::uint8_t>(take(shared::face_bits));
        if (side == shared::face_triangle) {
            return id;
        }
        const glm::ivec3 cell{take(cell_bits_.x), take(cell_bits_.y), take(cell_bits_.z)};
        const auto grid = static_cast<std::uint32_t>(id >> instance_shift_);
        return other.id_of(grid, {.cell = cell + corners_[grid], .side = side});
    }

    bool operator==(const FaceNumbering&) const = default;

private:
    std::vector<glm::ivec3> corners_;
    glm::uvec3 cell_bits_{0};
    std::uint32_t instance_shift_ = 0;
};

} // namespace luxel::shade
