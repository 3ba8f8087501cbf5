#include "scene/changes.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

namespace luxel::scene {
namespace {

std::array<bool, 3> build_of(const Material& material) {
    return {material.transmission > 0.0F, material.thin, material.double_sided};
}

bool glows(const Material& material) {
    return material.emission != glm::vec3(0.0F);
}

/// Of the materials that both have.
template <typename Trait>
bool materials_agree(const Snapshot& one, const Snapshot& other, const Trait& trait) {
    const auto [in_one, in_other] =
        std::ranges::mismatch(one.materials, other.materials, {}, trait, trait);
    return in_one == one.materials.end() || in_other == other.materials.end();
}

} // namespace

bool has_same_shapes(const Snapshot& one, const Snapshot& other) {
    return &one == &other ||
           (one.lineage == other.lineage && materials_agree(one, other, build_of));
}

bool is_same_world(const Snapshot& one, const Snapshot& other) {
    return &one == &other || (has_same_shapes(one, other) && materials_agree(one, other, glows));
}

Changes changes_between(const Snapshot& before, const Snapshot& after) {
    if (!has_same_shapes(before, after)) {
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
    for (std::size_t index = 0; index < after.materials.size() && &before != &after; ++index) {
        if (index >= before.materials.size() || before.materials[index] != after.materials[index]) {
            changes.materials.push_back(static_cast<MaterialId>(index));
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
