#include "surface/linear_map.hpp"
#include "trace/wide_bvh.hpp"
#include "trace/world.hpp"

#include <glm/matrix.hpp>
#include <glm/packing.hpp>

#include <optional>
#include <utility>

namespace luxel::trace {
namespace {

constexpr gpu::BufferInfo bvh_info{"the BVH", gpu::Category::acceleration};

struct BodyTree {
    std::uint32_t root = 0;
    Box box;
};

/// The bodies' trees, on the host.
struct BottomLevel {
    explicit BottomLevel(const surface::MeshLayout& meshes) {
        if (!meshes.bodies.empty()) {
            BinaryBvhBuilder builder;
            for (const surface::Body& body : meshes.bodies) {
                add_body(builder, meshes, body);
            }
        }
    }

    void add_body(BinaryBvhBuilder& builder, const surface::MeshLayout& meshes,
                  const surface::Body& body) {
        std::vector<Corners> corners;
        std::vector<std::pair<std::uint32_t, std::uint32_t>> names;
        for (std::uint32_t piece = 0; piece < body.pieces.size(); ++piece) {
            for (std::uint32_t triangle = 0; triangle < body.pieces[piece].triangle_count;
                 ++triangle) {
                corners.push_back(meshes.corners(body.pieces[piece], triangle));
                names.emplace_back(piece, triangle);
            }
        }
        const BinaryNode& top = builder.build(corners);
        bodies.push_back({static_cast<std::uint32_t>(nodes.size()), top.box});
        const auto first_item = static_cast<std::uint32_t>(triangles.size());
        for (const std::uint32_t item : append_wide_bvh(top, first_item, nodes)) {
            const auto& [a, b, c] = corners[item];
            const auto [piece, triangle] = names[item];
            triangles.push_back({a, piece, b, triangle, c, body.pieces[piece].flags});
        }
    }

    std::vector<BodyTree> bodies;
    std::vector<shared::WideNode> nodes;
    std::vector<shared::WideTriangle> triangles;
};

/// The tree of instances, on the host. Its nodes are numbered from `root`.
struct TopLevel {
    TopLevel(BinaryBvhBuilder& builder, const surface::Layout& layout,
             std::span<const BodyTree> bodies, std::uint32_t root) {
        std::vector<shared::Placement> unordered;
        std::vector<Box> boxes;
        for (const surface::BodyPlacement& placed : layout.meshes.placements) {
            unordered.push_back({.object_from_render = surface::linear_map(
                                     glm::inverse(glm::dmat3(placed.render_from_object))),
                                 .translation = placed.render_from_object[3],
                                 .root = bodies[placed.body].root,
                                 .owner = placed.first_part});
            boxes.push_back(bodies[placed.body].box.transformed(placed.render_from_object));
        }
        for (std::uint32_t grid = 0; grid < layout.voxels.grids.size(); ++grid) {
            unordered.push_back({.root = shared::placed_grid, .owner = grid});
            boxes.push_back(grid_box(layout, grid));
        }
        for (const std::uint32_t item : append_wide_bvh(builder.build(boxes), 0, nodes)) {
            placements.push_back(unordered[item]);
        }
        for (shared::WideNode& node : nodes) {
            node.first_child += root;
        }
    }

    std::vector<shared::WideNode> nodes;
    std::vector<shared::Placement> placements;
};

/// A lone grid and a lone body do without.
bool needs_top_level(const surface::Layout& layout) {
    return layout.meshes.has_instancing ||
           (layout.voxels.grids.size() > 0 && !layout.voxels.is_lone_grid);
}

class ComputeWorld final : public World {
public:
    ComputeWorld(gpu::Device& device, const surface::Layout& layout) {
        BottomLevel bottom(layout.meshes);
        bodies_ = std::move(bottom.bodies);
        if (needs_top_level(layout)) {
            // The top level follows the bodies. This much room usually holds it.
            root_ = static_cast<std::uint32_t>(bottom.nodes.size());
            const std::size_t items = layout.meshes.placements.size() + layout.voxels.grids.size();
            bottom.nodes.resize(root_ + (items / 3) + 2);
        }
        nodes_ = device.upload(bottom.nodes, bvh_info);
        triangles_ = device.upload(bottom.triangles, bvh_info);
    }

    void follow(gpu::Update& update, const surface::Layout& layout) override {
        if (arrangement_ == layout.arrangement || !needs_top_level(layout)) {
            return;
        }
        if (!builder_) {
            builder_.emplace();
        }
        const TopLevel top(*builder_, layout, bodies_, root_);
        count({.top_levels = 1});
        update.write(nodes_, top.nodes, bvh_info, root_ * sizeof(shared::WideNode));
        update.write(placements_, top.placements, bvh_info);
        update.on_commit([this, arrangement = layout.arrangement] { arrangement_ = arrangement; });
    }

    void bind(gpu::Pass& pass) const override {
        pass.set("compute_world",
                 shared::ComputeWorld{pass.read(nodes_), pass.read(triangles_),
                                      pass.read(placements_), root_,
                                      glm::packHalf2x16(glm::vec2(shared::byte_bias))});
    }

private:
    std::vector<BodyTree> bodies_;
    /// Kept, because starting one takes longer than a small top level does.
    std::optional<BinaryBvhBuilder> builder_;
    std::uint64_t arrangement_ = 0;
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
