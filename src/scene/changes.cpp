#include "scene/changes.hpp"

#include <stdexcept>
#include <utility>

namespace luxel::scene {

Changes changes_between(const Snapshot& before, const Snapshot& after) {
    if (!is_same_world(before, after)) {
        throw std::logic_error("the snapshots are of different worlds");
    }
    Changes changes;
    for (std::uint32_t instance = 0; instance < after.grids.size(); ++instance) {
        auto bricks = after.grids[instance].grid->bricks_unlike(*before.grids[instance].grid);
        if (!bricks.empty()) {
            changes.grids.push_back({instance, std::move(bricks)});
        }
    }
    for (std::uint32_t instance = 0; instance < after.instance_count(); ++instance) {
        if (before.transform_of(instance) != after.transform_of(instance)) {
            changes.moved.push_back(instance);
        }
    }
    return changes;
}

std::vector<glm::ivec3> with_neighbours(std::span<const glm::ivec3> bricks) {
    std::vector<glm::ivec3> all(bricks.begin(), bricks.end());
    for (const glm::ivec3& brick : bricks) {
        for (const glm::ivec3& step : {glm::ivec3(1, 0, 0), {0, 1, 0}, {0, 0, 1}}) {
            all.insert(all.end(), {brick - step, brick + step});
        }
    }
    return distinct_cubes(std::move(all), 0);
}

} // namespace luxel::scene
