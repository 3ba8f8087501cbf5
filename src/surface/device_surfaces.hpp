#pragma once

#include "gpu/update.hpp"
#include "surface/layout.hpp"

namespace luxel::surface {

/// A snapshot's geometry, materials and textures on the device.
class DeviceSurfaces {
public:
    /// Uploads what no edit can change. The first `follow` adds the rest.
    DeviceSurfaces(gpu::Device& device, const Layout& layout);

    /// Mip levels are made when `filter` first needs them, and then stay.
    void follow(gpu::Update& update, Layout& layout, TextureFilter filter);

    [[nodiscard]] bool has_textures() const { return textures_ != nullptr; }
    [[nodiscard]] const gpu::Buffer& vertices() const { return vertices_; }
    [[nodiscard]] const gpu::Buffer& triangles() const { return triangles_; }
    /// Laid out as surface/surfaces.h says.
    [[nodiscard]] const gpu::Buffer& nodes() const { return nodes_; }
    [[nodiscard]] const gpu::Buffer& leaves() const { return leaves_; }
    [[nodiscard]] const gpu::Buffer& grids() const { return grids_; }
    /// Without its addresses.
    [[nodiscard]] const shared::Surfaces& parameters() const { return parameters_; }

    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    shared::Surfaces parameters_{};
    gpu::Constants constants_;
    /// Of any part.
    std::uint32_t part_flags_ = 0;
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
    bool has_mip_levels_ = false;
};

} // namespace luxel::surface
