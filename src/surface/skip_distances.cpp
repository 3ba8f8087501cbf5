#include "surface/skip_distances.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <vector>

namespace luxel::surface {
namespace {

bool is_empty(const shared::TreeNode& node) {
    return node.occupied == glm::uvec2(0);
}

/// For each entry, the side of the largest empty cube that runs from it towards `octant`, whose
/// bits mark the negative axes. All is empty past the directory.
std::vector<std::uint8_t> empty_cubes(std::span<const shared::TreeNode> directory,
                                      const glm::ivec3& size, int octant, std::uint8_t largest) {
    const glm::ivec3 negative{octant & 1, (octant >> 1) & 1, octant >> 2};
    const glm::ivec3 start = (size - 1) * (1 - negative);
    const glm::ivec3 ahead = 1 - (2 * negative);
    const auto place = [&](const glm::ivec3& from_start) {
        const glm::ivec3 at = start - (from_start * ahead);
        return at.x + (size.x * (at.y + (size.y * at.z)));
    };
    std::vector<std::uint8_t> sides(directory.size());
    for (glm::ivec3 at{0}; at.z < size.z; ++at.z) {
        for (at.y = 0; at.y < size.y; ++at.y) {
            for (at.x = 0; at.x < size.x; ++at.x) {
                if (!is_empty(directory[place(at)])) {
                    continue;
                }
                int side = largest;
                for (int corner = 1; corner < 8; ++corner) {
                    const glm::ivec3 next =
                        at - glm::ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
                    if (std::min({next.x, next.y, next.z}) >= 0) {
                        side = std::min(side, sides[place(next)] + 1);
                    }
                }
                sides[place(at)] = static_cast<std::uint8_t>(side);
            }
        }
    }
    return sides;
}

} // namespace

void add_skip_distances(std::span<shared::TreeNode> directory, const glm::ivec3& size,
                        int longest) {
    const auto largest = static_cast<std::uint8_t>(std::min(longest + 1, 255));
    std::array<std::vector<std::uint8_t>, 8> sides;
    tbb::parallel_for(
        0, 8, [&](int octant) { sides[octant] = empty_cubes(directory, size, octant, largest); });
    for (std::size_t entry = 0; entry < directory.size(); ++entry) {
        if (is_empty(directory[entry])) {
            for (std::size_t octant = 0; octant < sides.size(); ++octant) {
                auto& word =
                    octant < 4 ? directory[entry].children : directory[entry].more_distances;
                word |= (sides[octant][entry] - 1U) << (octant % 4 * 8);
            }
        }
    }
}

} // namespace luxel::surface
