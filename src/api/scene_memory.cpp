#include "luxel/scene.hpp"

#include "surface/layout.hpp"
#include "trace/world.hpp"

namespace luxel {

std::uint64_t Scene::device_bytes() const {
    const surface::Layout layout(snapshot_, {});
    return layout.device_bytes() +
           (layout.meshes.triangles.size() * trace::usual_bvh_bytes_per_triangle);
}

} // namespace luxel
