#include "io/gltf/gltf.hpp"

#include "io/gltf/cameras.hpp"
#include "io/gltf/extensions.hpp"
#include "io/gltf/lights.hpp"
#include "io/gltf/meshes.hpp"
#include "scene/shells.hpp"

#include <oneapi/tbb/parallel_invoke.h>

#include <memory>
#include <utility>
#include <vector>

namespace luxel::io {
namespace {

std::vector<gltf::Node> checked_nodes(const gltf::Document& document) {
    gltf::check_requirements(document);
    return gltf::pose_nodes(document, document.options());
}

/// A file whose limits are checked, and whose vertices and images are not read yet.
class Model {
public:
    Model(const std::filesystem::path& file, const LoadOptions& options)
        : document_(file, options), nodes_(checked_nodes(document_)),
          snapshot_{.lights = gltf::place_lights(document_, nodes_),
                    .cameras = gltf::place_cameras(document_, nodes_)},
          textures_(document_), materials_(document_, textures_),
          meshes_(document_, nodes_, materials_) {}

    [[nodiscard]] PlacedCounts counts() const {
        return {.objects =
                    meshes_.instance_count() + snapshot_.lights.size() + snapshot_.cameras.size(),
                .primitives = meshes_.placed_primitives()};
    }

    [[nodiscard]] scene::Snapshot build() {
        if (!snapshot_.cameras.empty()) {
            snapshot_.opening_camera = snapshot_.cameras.front();
        }
        snapshot_.materials = materials_.all();
        tbb::parallel_invoke([&] { meshes_.build(snapshot_.materials); },
                             [&] { snapshot_.textures = textures_.decode(); });
        // Not in the task above: an error in one task cuts the other's loops short, without telling
        // it.
        snapshot_.meshes = meshes_.instances();
        for (const scene::MaterialId glass : scene::glass_of_sheets(snapshot_)) {
            snapshot_.materials[glass] = materials_.as_sheet(glass);
        }
        return std::move(snapshot_);
    }

private:
    gltf::Document document_;
    std::vector<gltf::Node> nodes_;
    scene::Snapshot snapshot_;
    gltf::Textures textures_;
    gltf::Materials materials_;
    gltf::Meshes meshes_;
};

} // namespace

Counted<scene::Snapshot> count_gltf(const std::filesystem::path& file, const LoadOptions& options) {
    auto model = std::make_shared<Model>(file, options);
    return {model->counts(), [model]() mutable { return std::exchange(model, {})->build(); }};
}

} // namespace luxel::io
