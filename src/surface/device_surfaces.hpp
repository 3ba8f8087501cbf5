#pragma once

#include "gpu/device.hpp"
#include "surface/layout.hpp"

namespace luxel::surface {

/// A snapshot's geometry, materials and textures on the device.
class DeviceSurfaces {
public:
    DeviceSurfaces(gpu::Device& device, const Layout& layout);

    [[nodiscard]] bool has_textures() const { return textures_ != nullptr; }
    [[nodiscard]] const gpu::Buffer& vertices() const { return vertices_; }
    [[nodiscard]] const gpu::Buffer& triangles() const { return triangles_; }
    [[nodiscard]] const std::vector<shared::Part>& parts() const { return host_parts_; }
    /// The snapshot's, as the material mode shows them.
    [[nodiscard]] const std::vector<scene::Material>& shown_materials() const { return shown_; }
    /// Without its addresses.
    [[nodiscard]] const shared::Surfaces& parameters() const { return parameters_; }

    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    shared::Surfaces parameters_;
    gpu::Constants constants_;
    std::vector<shared::Part> host_parts_;
    std::vector<scene::Material> shown_;
    gpu::Buffer nodes_;
    gpu::Buffer leaves_;
    gpu::Buffer grids_;
    gpu::Buffer parts_;
    gpu::Buffer transforms_;
    gpu::Buffer triangles_;
    gpu::Buffer vertices_;
    gpu::Buffer extras_;
    gpu::Buffer materials_;
    gpu::Buffer texture_uses_;
    std::shared_ptr<const gpu::TextureTable> textures_;
};

} // namespace luxel::surface
