#include "luxel/scene.hpp"

#include "io/load.hpp"
#include "luxel/timeline.hpp"
#include "scene/census.hpp"
#include "scene/contents.hpp"
#include "scene/editing.hpp"
#include "scene/framing.hpp"
#include "scene/public_material.hpp"

#include <utility>

namespace luxel {

Scene::Scene(std::shared_ptr<const scene::Snapshot> snapshot) : snapshot_(std::move(snapshot)) {}

Scene Scene::load(std::span<const std::filesystem::path> files, const LoadOptions& options) {
    return Scene(std::make_shared<scene::Snapshot>(io::load_scene(files, options)));
}

Scene Scene::street(const LoadOptions& options) {
    return Scene(std::make_shared<scene::Snapshot>(io::load_scene(io::BuiltIn::street, options)));
}

Scene Scene::terrain(const LoadOptions& options) {
    return Scene(std::make_shared<scene::Snapshot>(io::load_scene(io::BuiltIn::terrain, options)));
}

Scene Scene::blank(const LoadOptions& options) {
    return Scene(std::make_shared<scene::Snapshot>(io::load_scene(io::BuiltIn::blank, options)));
}

Scene Scene::build(const SceneContents& contents) {
    return Scene(std::make_shared<scene::Snapshot>(scene::snapshot_of(contents)));
}

Scene Scene::edited(const Edit& edit) const {
    return Scene(scene::edited(*snapshot_, edit));
}

std::uint64_t Scene::version() const {
    return snapshot_->version;
}

std::uint32_t Scene::instance_count() const {
    return static_cast<std::uint32_t>(snapshot_->instance_count());
}

bool Scene::is_grid(std::uint32_t instance) const {
    scene::check_instance(*snapshot_, instance);
    return instance < snapshot_->grids.size();
}

const std::string& Scene::instance_name(std::uint32_t instance) const {
    return is_grid(instance) ? snapshot_->grids[instance].name
                             : snapshot_->meshes[instance - snapshot_->grids.size()].name;
}

const glm::dmat4x3& Scene::transform(std::uint32_t instance) const {
    scene::check_instance(*snapshot_, instance);
    return snapshot_->transform_of(instance);
}

std::uint32_t Scene::material_at(std::uint32_t grid, const glm::ivec3& cell) const {
    const scene::GridInstance& instance = scene::checked_grid(*snapshot_, grid);
    const std::uint32_t value = instance.grid->at(cell);
    return value == scene::air ? no_material : instance.material_base + value;
}

CellBox Scene::filled_cells(std::uint32_t grid) const {
    return scene::checked_grid(*snapshot_, grid).grid->bounds();
}

std::uint32_t Scene::first_material(std::uint32_t grid) const {
    return scene::checked_grid(*snapshot_, grid).material_base + 1U;
}

std::uint32_t Scene::material_count() const {
    return static_cast<std::uint32_t>(snapshot_->materials.size() - 1);
}

Material Scene::material(std::uint32_t number) const {
    scene::check_material(*snapshot_, number);
    return scene::public_part(snapshot_->materials[number]);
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

const Timeline& Scene::timeline() const {
    static const Timeline uneventful;
    return snapshot_->timeline ? *snapshot_->timeline : uneventful;
}

} // namespace luxel
