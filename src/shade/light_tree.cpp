#include "shade/light_tree.hpp"

#include "core/color.hpp"

namespace luxel::shade {
namespace {

constexpr gpu::BufferInfo light_info{"the light tree", gpu::Category::lights};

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

} // namespace

LightTree::LightTree(gpu::Device& device, std::span<const DirectionalLight> directionals) {
    const auto distant = pack_directionals(directionals);
    directionals_ = device.upload(distant, light_info);
    parameters_.directional_count = static_cast<std::uint32_t>(distant.size());
}

void LightTree::follow(gpu::Update& update, PackedLightTree& tree, const glm::vec3& render_origin) {
    update.patch(nodes_, tree.nodes, light_info);
    update.patch(emitters_, tree.emitters, light_info);
    update.patch(slots_, tree.slots, light_info);
    update.on_commit([this, &tree, render_origin] {
        has_areas_ = tree.slots.size() > 0;
        has_points_ = tree.has_points();
        parameters_.root_link = tree.root_link();
        parameters_.slot_mask = static_cast<std::uint32_t>(tree.slots.size() - 1);
        parameters_.render_origin = render_origin;
        // Not by brightness: the brightest directional light may never reach a room.
        const float tree_chance = directionals_ ? 0.5F : 1.0F;
        parameters_.tree_chance = has_areas_ || has_points_ ? tree_chance : 0.0F;
    });
}

void LightTree::specialise(gpu::Constants& constants) const {
    constants["has_local_lights"] = has_areas_ || has_points_ || directionals_;
    constants["has_area_lights"] = has_areas_;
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
