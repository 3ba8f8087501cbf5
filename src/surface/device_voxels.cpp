#include "surface/device_voxels.hpp"

namespace luxel::surface {

DeviceVoxels::DeviceVoxels(gpu::Device& device, const PackedTree& tree)
    : shape_(tree.shape),
      nodes_(device.upload(tree.nodes, {"the voxel tree", gpu::Category::geometry})),
      leaves_(device.upload(tree.leaves, {"the voxels", gpu::Category::geometry})) {}

void DeviceVoxels::specialise(gpu::Constants& constants) const {
    constants["tree_levels"] = shape_.levels;
}

void DeviceVoxels::bind(gpu::Pass& pass) const {
    const glm::uvec3 directory(shape_.directory_size);
    pass.set("voxel_tree", shared::VoxelTree{.nodes = pass.read(nodes_),
                                             .leaves = pass.read(leaves_),
                                             .size = shape_.size,
                                             .directory_row = directory.x,
                                             .directory_slice = directory.x * directory.y});
}

} // namespace luxel::surface
