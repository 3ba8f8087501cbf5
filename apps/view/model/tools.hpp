#pragma once

#include "luxel/edit.hpp"
#include "luxel/environment.hpp"
#include "model/voxels.hpp"

#include <cstdint>
#include <optional>

namespace luxel::view {

enum class Action : std::uint8_t { pick, add, erase, paint };

/// What a click does.
struct Tool {
    static constexpr int largest_size = 256;

    Action action = Action::pick;
    Brush brush = Brush::box;
    /// Cells across.
    int size = 1;
    std::uint32_t material = 1;

    /// What it would do where the ray meets a voxel, or, in adding, the ground.
    [[nodiscard]] std::optional<Edit::Stroke> aim(const Voxels& voxels, const Ray& ray,
                                                  const std::optional<Ground>& ground) const;
};

/// The edit that makes the stroke; empty for one cell that is so already. A material that the grid
/// may not use is copied for it.
[[nodiscard]] Edit edit_for(Edit::Stroke stroke, const Scene& scene);

/// Moves an instance from where it was, and turns and scales it about its middle.
class Placement {
public:
    Placement(const Scene& scene, std::uint32_t instance);

    [[nodiscard]] std::uint32_t instance() const { return instance_; }
    [[nodiscard]] glm::dmat4x3 transform() const;

    /// Of the middle: a grid's centre, or a mesh's origin.
    glm::dvec3 position{0.0};
    /// About X, then Y, then Z.
    glm::dvec3 degrees{0.0};
    double scale = 1.0;

private:
    std::uint32_t instance_;
    glm::dmat4x3 start_;
    glm::dvec3 start_position_{0.0};
};

} // namespace luxel::view
