#include "io/gltf/gltf.hpp"

#include "io/gltf/cameras.hpp"
#include "io/gltf/extensions.hpp"
#include "io/gltf/lights.hpp"
#include "io/gltf/meshes.hpp"

#include <oneapi/tbb/parallel_invoke.h>

namespace luxel::io {

scene::Snapshot load_gltf(const std::filesystem::path& file, const LoadOptions& options) {
    const gltf::Document document(file, options);
    gltf::check_requirements(document);
    const std::vector<gltf::Node> nodes = gltf::pose_nodes(document, options);

    scene::Snapshot snapshot;
    snapshot.lights = gltf::place_lights(document, nodes);
    snapshot.cameras = gltf::place_cameras(document, nodes);
    if (!snapshot.cameras.empty()) {
        snapshot.opening_camera = snapshot.cameras.front();
    }

    gltf::Textures textures(document);
    gltf::Materials materials(document, textures);
    gltf::Meshes meshes(document, nodes, materials);
    snapshot.materials = materials.all();
    tbb::parallel_invoke([&] { meshes.build(snapshot.materials); },
                         [&] { snapshot.textures = textures.decode(); });
    // Not in the task above: an error in one task cuts the other's loops short, without telling it.
    snapshot.meshes = meshes.instances();
    return snapshot;
}

} // namespace luxel::io
