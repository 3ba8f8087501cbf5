#pragma once

#include "gpu/device.hpp"
#include "surface/packed_tree.hpp"

namespace luxel::surface {

/// A grid's tree on the device. Every tracer reads materials from it; `compute` also walks it.
class DeviceVoxels {
public:
    DeviceVoxels(gpu::Device& device, const PackedTree& tree);

    [[nodiscard]] const TreeShape& shape() const { return shape_; }

    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    TreeShape shape_;
    gpu::Buffer nodes_;
    gpu::Buffer leaves_;
};

} // namespace luxel::surface
