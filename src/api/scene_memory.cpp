#include "luxel/scene.hpp"

#include "scene/lone_grid.hpp"
#include "scene/snapshot.hpp"
#include "surface/material.h"
#include "surface/packed_tree.hpp"

namespace luxel {

std::uint64_t Scene::device_bytes() const {
    return surface::pack_tree(scene::lone_grid(*snapshot_)).bytes() +
           (snapshot_->materials.size() * sizeof(shared::Material));
}

} // namespace luxel
