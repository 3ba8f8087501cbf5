#pragma once

#include "shade/bsdf_tables.hpp"
#include "shade/light_tree.hpp"
#include "trace/world.hpp"

namespace luxel::render {

/// A snapshot on the device, for one tracer and one material mode, most precise around one place.
class DeviceScene {
public:
    DeviceScene(gpu::Device& device, std::shared_ptr<const scene::Snapshot> snapshot,
                const TracerSettings& tracer, const RenderSettings& settings);

    /// Whether it can show `snapshot` with these settings as well as a new one would.
    [[nodiscard]] bool suits(const scene::Snapshot& snapshot, const RenderSettings& settings) const;

    [[nodiscard]] const scene::Snapshot& snapshot() const { return *snapshot_; }
    [[nodiscard]] const std::shared_ptr<const scene::Snapshot>& shared_snapshot() const {
        return snapshot_;
    }
    [[nodiscard]] const surface::DeviceSurfaces& surfaces() const { return *surfaces_; }
    [[nodiscard]] const glm::dvec3& origin() const { return origin_; }
    [[nodiscard]] bool is_lone_grid() const { return is_lone_grid_; }
    /// For each grid, the cell that shaders count from.
    [[nodiscard]] const std::vector<glm::ivec3>& tree_corners() const { return tree_corners_; }
    [[nodiscard]] double build_seconds() const { return build_seconds_; }

    [[nodiscard]] std::string shader_name(std::string_view kernel) const;
    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    std::shared_ptr<const scene::Snapshot> snapshot_;
    Tracer tracer_;
    MaterialMode mode_;
    TextureFilter filter_;
    Bounds bounds_;
    glm::dvec3 origin_{0.0};
    bool is_lone_grid_ = false;
    std::vector<glm::ivec3> tree_corners_;
    bool has_media_ = false;
    double build_seconds_ = 0.0;

    std::unique_ptr<surface::DeviceSurfaces> surfaces_;
    std::unique_ptr<trace::World> world_;
    std::unique_ptr<shade::BsdfTables> bsdf_tables_;
    std::unique_ptr<shade::LightTree> lights_;
};

} // namespace luxel::render
