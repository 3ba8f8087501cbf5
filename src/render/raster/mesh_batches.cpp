#include "render/raster/mesh_batches.hpp"

#include "trace/box.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>

namespace luxel::render {
namespace {

std::vector<shared::Batch> batches_of(const scene::Primitive& primitive,
                                      const surface::Body::Piece& piece) {
    std::vector<shared::Batch> batches;
    const auto triangles = std::span(primitive.triangles).subspan(piece.first_in_primitive);
    const std::uint32_t total = piece.triangle_count;
    for (std::uint32_t first = 0; first < total; first += shared::most_in_a_batch) {
        const std::uint32_t count = std::min(shared::most_in_a_batch, total - first);
        trace::Box box;
        for (const glm::uvec3& corners : triangles.subspan(first, count)) {
            for (int corner = 0; corner < 3; ++corner) {
                box.include(primitive.positions[corners[corner]]);
            }
        }
        batches.push_back({.low = box.min, .high = box.max, .first = first, .count = count});
    }
    return batches;
}

} // namespace

std::vector<shared::Batch> mesh_batches(const scene::Snapshot& snapshot,
                                        const surface::MeshLayout& meshes) {
    std::vector<shared::Batch> batches;
    std::map<const surface::Body::Piece*, std::vector<shared::Batch>> known;
    for (const surface::BodyPlacement& placed : meshes.placements) {
        std::uint32_t part = placed.first_part;
        for (const surface::Body::Piece& piece : meshes.bodies[placed.body].pieces) {
            const auto [entry, is_new] = known.try_emplace(&piece);
            if (is_new) {
                const scene::Mesh& mesh = *snapshot.meshes[meshes.parts[part].instance].mesh;
                entry->second = batches_of(mesh.primitives[piece.primitive], piece);
            }
            for (const shared::Batch& batch : entry->second) {
                batches.emplace_back(batch).owner = part;
            }
            ++part;
        }
    }
    return batches;
}

} // namespace luxel::render
