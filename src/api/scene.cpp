#include "luxel/scene.hpp"

#include "io/load.hpp"
#include "scene/census.hpp"
#include "scene/framing.hpp"
#include "scene/street/street.hpp"

#include <utility>

namespace luxel {

Scene::Scene(std::shared_ptr<const scene::Snapshot> snapshot) : snapshot_(std::move(snapshot)) {}

Scene Scene::load(std::span<const std::filesystem::path> files, const LoadOptions& options) {
    return Scene(std::make_shared<scene::Snapshot>(io::load_scene(files, options)));
}

Scene Scene::street(const LoadOptions& options) {
    io::validate(options);
    return Scene(std::make_shared<scene::Snapshot>(
        scene::build_street(options.voxel_size.value_or(default_voxel_size))));
}

SceneInfo Scene::info() const {
    return scene::take_census(*snapshot_);
}

const std::vector<Camera>& Scene::cameras() const {
    return snapshot_->cameras;
}

Camera Scene::default_camera(double aspect, std::optional<double> fov_degrees) const {
    return scene::default_camera(*snapshot_, aspect, fov_degrees);
}

const Environment& Scene::environment() const {
    return snapshot_->environment;
}

Ground Scene::ground() const {
    return snapshot_->ground();
}

bool Scene::insists_on_sun() const {
    return snapshot_->insists_on_sun;
}

const RenderChoices& Scene::choices() const {
    return snapshot_->choices;
}

} // namespace luxel
