#include "surface/linear_map.hpp"
#include "trace/wide_bvh.hpp"
#include "trace/world.hpp"

#include <glm/matrix.hpp>

namespace luxel::trace {
namespace {

/// Both levels, on the host.
class Hierarchy {
public:
    explicit Hierarchy(const surface::Layout& layout) {
        std::vector<std::pair<std::uint32_t, Box>> bodies;
        for (const surface::Body& body : layout.meshes.bodies) {
            const auto first = static_cast<std::uint32_t>(nodes.size());
            bodies.emplace_back(first, add_body(layout.meshes, body));
        }
        if (layout.voxels.grids.empty() && !layout.meshes.has_instancing) {
            return;
        }

        std::vector<shared::Placement> unordered;
        std::vector<Box> boxes;
        for (const surface::BodyPlacement& placed : layout.meshes.placements) {
            const auto& [body_root, box] = bodies[placed.body];
            unordered.push_back({.object_from_render = surface::linear_map(
                                     glm::inverse(glm::dmat3(placed.render_from_object))),
                                 .translation = placed.render_from_object[3],
                                 .root = body_root,
                                 .owner = placed.first_part});
            boxes.push_back(box.transformed(placed.render_from_object));
        }
        for (std::uint32_t grid = 0; grid < layout.voxels.grids.size(); ++grid) {
            unordered.push_back({.root = shared::placed_grid, .owner = grid});
            boxes.push_back(grid_box(layout, grid));
        }
        root = static_cast<std::uint32_t>(nodes.size());
        for (const std::uint32_t item : append_wide_bvh(builder_.build(boxes), 0, nodes)) {
            placements.push_back(unordered[item]);
        }
    }

    std::vector<shared::WideNode> nodes;
    std::vector<shared::WideTriangle> triangles;
    std::vector<shared::Placement> placements;
    std::uint32_t root = 0;

private:
    Box add_body(const surface::MeshLayout& meshes, const surface::Body& body) {
        std::vector<Corners> corners;
        std::vector<std::pair<std::uint32_t, std::uint32_t>> names;
        for (std::uint32_t piece = 0; piece < body.pieces.size(); ++piece) {
            for (std::uint32_t triangle = 0; triangle < body.pieces[piece].triangle_count;
                 ++triangle) {
                corners.push_back(meshes.corners(body.pieces[piece], triangle));
                names.emplace_back(piece, triangle);
            }
        }
        const BinaryNode& top = builder_.build(corners);
        const auto first_item = static_cast<std::uint32_t>(triangles.size());
        for (const std::uint32_t item : append_wide_bvh(top, first_item, nodes)) {
            const auto& [a, b, c] = corners[item];
            const auto [piece, triangle] = names[item];
            triangles.push_back({a, piece, b, triangle, c, body.pieces[piece].flags});
        }
        return top.box;
    }

    BinaryBvhBuilder builder_;
};

class ComputeWorld final : public World {
public:
    ComputeWorld(gpu::Device& device, const surface::Layout& layout) {
        if (layout.voxels.is_lone_grid) {
            return;
        }
        constexpr gpu::BufferInfo info{"the BVH", gpu::Category::acceleration};
        const Hierarchy hierarchy(layout);
        nodes_ = device.upload(hierarchy.nodes, info);
        triangles_ = device.upload(hierarchy.triangles, info);
        placements_ = device.upload(hierarchy.placements, info);
        root_ = hierarchy.root;
    }

    void bind(gpu::Pass& pass) const override {
        pass.set("compute_world", shared::ComputeWorld{pass.read(nodes_), pass.read(triangles_),
                                                       pass.read(placements_), root_});
    }

private:
    gpu::Buffer nodes_;
    gpu::Buffer triangles_;
    gpu::Buffer placements_;
    std::uint32_t root_ = 0;
};

} // namespace

std::unique_ptr<World> build_compute_world(gpu::Device& device, const surface::Layout& layout) {
    return std::make_unique<ComputeWorld>(device, layout);
}

} // namespace luxel::trace
