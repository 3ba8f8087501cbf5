#include "render/raster/mesh_batches.hpp"

#include "trace/box.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>

namespace luxel::render {
namespace {

std::vector<shared::Batch> batches_of(const scene::Primitive& primitive) {
    std::vector<shared::Batch> batches;
    const auto total = static_cast<std::uint32_t>(primitive.triangles.size());
    for (std::uint32_t first = 0; first < total; first += shared::most_in_a_batch) {
        const std::uint32_t count = std::min(shared::most_in_a_batch, total - first);
        trace::Box box;
        for (const glm::uvec3& corners : std::span(primitive.triangles).subspan(first, count)) {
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
                                        std::span<const shared::Part> parts) {
    std::vector<shared::Batch> batches;
    std::map<const scene::Primitive*, std::vector<shared::Batch>> known;
    std::size_t rank = 0;
    for (std::uint32_t part = 0; part < parts.size(); ++part) {
        // An instance's parts are its primitives, in order.
        rank = parts[part].triangle_number == 0 ? 0 : rank + 1;
        const scene::Primitive& primitive =
            snapshot.meshes[parts[part].instance].mesh->primitives[rank];
        const auto [entry, is_new] = known.try_emplace(&primitive);
        if (is_new) {
            entry->second = batches_of(primitive);
        }
        for (const shared::Batch& batch : entry->second) {
            batches.emplace_back(batch).owner = part;
        }
    }
    return batches;
}

} // namespace luxel::render
