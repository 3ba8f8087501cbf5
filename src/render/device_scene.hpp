#pragma once

#include "gpu/update.hpp"
#include "luxel/stopwatch.hpp"
#include "scene/solids.hpp"
#include "shade/bsdf_tables.hpp"
#include "shade/light_tree.hpp"
#include "shade/scene_lights.hpp"
#include "trace/world.hpp"

namespace luxel::render {

/// A snapshot on the device, for one tracer and one material mode, most precise around one place.
///
/// An update first changes the host's layout, then gets all the memory that it needs, and only then
/// submits its copies. After a refusal the layout is ahead, and remembers what the device lacks.
class DeviceScene {
public:
    /// How much has been built, since the start.
    struct Work {
        std::uint64_t updates = 0;
        /// Sent by updates through staging memory.
        std::uint64_t patched_bytes = 0;
        /// Sorted into the light tree.
        std::uint64_t emitters = 0;
        trace::World::Work world;
    };

    DeviceScene(gpu::Device& device, std::shared_ptr<const scene::Snapshot> snapshot,
                const TracerSettings& tracer, const RenderSettings& settings);

    /// Goes on to show `snapshot` with these settings, rebuilding only what differs. Work that has
    /// been submitted still sees the old scene. The origin and the trees' corners may move.
    ///
    /// Returns false if that takes a new DeviceScene: for another world or material mode, when
    /// baked meshes would have to move, or when the first mesh begins to glow. Then, and after an
    /// error, it shows what it showed before.
    [[nodiscard]] bool follow(gpu::Device& device, std::shared_ptr<const scene::Snapshot> snapshot,
                              const RenderSettings& settings);

    [[nodiscard]] const scene::Snapshot& snapshot() const { return *shown_.snapshot; }
    [[nodiscard]] const std::shared_ptr<const scene::Snapshot>& shared_snapshot() const {
        return shown_.snapshot;
    }
    [[nodiscard]] const surface::DeviceSurfaces& surfaces() const { return surfaces_; }
    /// After a refusal it is ahead of what is shown.
    [[nodiscard]] const surface::Layout& layout() const { return layout_; }
    [[nodiscard]] const glm::dvec3& origin() const { return shown_.origin; }
    [[nodiscard]] Tracer tracer() const { return tracer_; }
    [[nodiscard]] bool is_lone_grid() const { return shown_.is_lone_grid; }
    /// For each grid, the cell that shaders count from. Each is a multiple of 16.
    [[nodiscard]] const std::vector<glm::ivec3>& tree_corners() const {
        return shown_.tree_corners;
    }
    [[nodiscard]] const scene::Solids& solids() const { return shown_.solids; }
    /// Of the first build, or of the last update.
    [[nodiscard]] double build_seconds() const { return build_seconds_; }
    [[nodiscard]] Work work() const;

    [[nodiscard]] std::string shader_name(std::string_view kernel) const;
    /// Some material is smooth enough.
    [[nodiscard]] bool casts_caustics() const { return shown_.casts_caustics; }

    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    /// What the device holds, which the layout may be ahead of.
    struct Shown {
        std::shared_ptr<const scene::Snapshot> snapshot;
        TextureFilter filter = TextureFilter::none;
        glm::dvec3 origin{0.0};
        bool is_lone_grid = false;
        std::vector<glm::ivec3> tree_corners;
        bool has_media = false;
        bool casts_caustics = false;
        scene::Solids solids;
    };

    /// Brings the device up to the layout, or changes nothing there.
    void catch_up(gpu::Device& device, TextureFilter filter);

    Stopwatch building_;
    Tracer tracer_;
    surface::Layout layout_;
    shade::SceneLights scene_lights_;

    Shown shown_;
    gpu::StagingPool staging_;
    surface::DeviceSurfaces surfaces_;
    std::unique_ptr<trace::World> world_;
    std::shared_ptr<const shade::BsdfTables> bsdf_tables_;
    shade::LightTree lights_;

    Work work_;
    double build_seconds_ = 0.0;
};

} // namespace luxel::render
