#pragma once

#include "gpu/device.hpp"

#include <glm/mat4x3.hpp>

namespace luxel::gpu {

/// A driver's acceleration structure, with the memory that it lies in.
struct Structure;
using BottomLevel = std::shared_ptr<const Structure>;

struct TopLevel {
    std::shared_ptr<const Structure> structure;
};

/// Triangles whose front is counter-clockwise.
struct Triangles {
    /// Each vertex starts with three floats.
    Buffer vertices;
    std::uint32_t vertex_stride = sizeof(glm::vec3);
    std::uint64_t first_vertex = 0;
    std::uint32_t vertex_count = 0;
    /// Three 32-bit indices a triangle, counted from `first_vertex`.
    Buffer indices;
    std::uint64_t first_triangle = 0;
    std::uint32_t triangle_count = 0;
    /// Otherwise each candidate goes to the shader.
    bool is_opaque = true;
};

struct StructureInstance {
    BottomLevel geometry;
    glm::mat4x3 world_from_object{1.0F};
    /// 24 bits that a hit reports.
    std::uint32_t number = 0;
    /// Whether a ray that culls back faces does so here.
    bool culls_backs = true;
};

/// The geometries of one structure.
using Geometries = std::vector<Triangles>;

/// One compacted structure for each element. Waits for the device.
[[nodiscard]] std::vector<BottomLevel> build_bottom_levels(Device& device,
                                                           std::span<const Geometries> structures);

/// Structures that were built together share a buffer, which lasts as long as any of them. Given
/// all that are still in use, this replaces those in mostly unused buffers, or in too many small
/// ones, by copies in one new buffer, if the budget has room. It then waits for the device.
void gather_bottom_levels(Device& device, std::span<BottomLevel* const> structures);

/// Waits for the device. The result keeps its bottom levels alive.
[[nodiscard]] TopLevel build_top_level(Device& device,
                                       std::span<const StructureInstance> instances);

/// Declares that the next command reads the structure and all below it, and returns its address.
[[nodiscard]] std::uint64_t declare_read(Frame& frame, const TopLevel& top, Stage stage);

} // namespace luxel::gpu
