#include "shade/light_tree.hpp"

#include "core/color.hpp"
#include "shade/light_tree_builder.hpp"

namespace luxel::shade {
namespace {

/// Those that shine, each with a chance in proportion to its luminance.
std::vector<shared::PackedDirectional> pack_directionals(std::span<const DirectionalLight> lights) {
    float total = 0.0F;
    for (const DirectionalLight& light : lights) {
        total += luminance(light.irradiance);
    }
    std::vector<shared::PackedDirectional> packed;
    for (const DirectionalLight& light : lights) {
        if (const float chance = luminance(light.irradiance) / total; chance > 0.0F) {
            packed.push_back({-light.direction, chance, light.irradiance});
        }
    }
    return packed;
}

template <typename Value>
gpu::Buffer upload_any(gpu::Device& device, const std::vector<Value>& values) {
    return values.empty() ? gpu::Buffer{}
                          : device.upload(values, {"the light tree", gpu::Category::lights});
}

} // namespace

LightTree::LightTree(gpu::Device& device, std::span<const Emitter> emitters,
                     std::span<const DirectionalLight> directionals) {
    const PackedLightTree tree = build_light_tree(emitters);
    const auto distant = pack_directionals(directionals);
    nodes_ = upload_any(device, tree.nodes);
    emitters_ = upload_any(device, tree.emitters);
    slots_ = upload_any(device, tree.slots);
    directionals_ = upload_any(device, distant);
    has_points_ = tree.has_points;
    parameters_.root_link = tree.root_link;
    parameters_.slot_mask = static_cast<std::uint32_t>(tree.slots.size() - 1);
    parameters_.directional_count = static_cast<std::uint32_t>(distant.size());
    if (emitters_) {
        // Not by brightness: the brightest directional light may never reach a room.
        parameters_.tree_chance = directionals_ ? 0.5F : 1.0F;
    }
}

void LightTree::specialise(gpu::Constants& constants) const {
    constants["has_local_lights"] = emitters_ || directionals_;
    constants["has_area_lights"] = static_cast<bool>(slots_);
    constants["has_point_lights"] = has_points_;
    constants["has_directional_lights"] = static_cast<bool>(directionals_);
}

void LightTree::bind(gpu::Pass& pass) const {
    const auto address = [&](const gpu::Buffer& buffer) {
        return buffer ? pass.read(buffer) : gpu::Address{};
    };
    shared::LightTree parameters = parameters_;
    parameters.nodes = address(nodes_);
    parameters.emitters = address(emitters_);
    parameters.slots = address(slots_);
    parameters.directionals = address(directionals_);
    pass.set("light_tree", parameters);
}

} // namespace luxel::shade
