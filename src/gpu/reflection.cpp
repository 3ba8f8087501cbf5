#include "gpu/reflection.hpp"

#include <spirv_cross/spirv_cross.hpp>

#include <algorithm>
#include <stdexcept>

namespace luxel::gpu {
namespace {

ShaderStage stage_of(spv::ExecutionModel model) {
    switch (model) {
    case spv::ExecutionModelGLCompute:
        return ShaderStage::compute;
    case spv::ExecutionModelRayGenerationKHR:
        return ShaderStage::ray_generation;
    case spv::ExecutionModelMissKHR:
        return ShaderStage::miss;
    case spv::ExecutionModelClosestHitKHR:
        return ShaderStage::closest_hit;
    case spv::ExecutionModelAnyHitKHR:
        return ShaderStage::any_hit;
    case spv::ExecutionModelVertex:
        return ShaderStage::vertex;
    case spv::ExecutionModelFragment:
        return ShaderStage::fragment;
    default:
        throw std::logic_error("a shader has an unsupported stage");
    }
}

} // namespace

Reflection reflect(std::span<const std::uint32_t> spirv) {
    spirv_cross::Compiler module(spirv.data(), spirv.size());
    Reflection reflection;
    for (const auto& entry : module.get_entry_points_and_stages()) {
        reflection.entry_points.push_back({entry.name, stage_of(entry.execution_model)});
        module.set_entry_point(entry.name, entry.execution_model);
        const spirv_cross::ShaderResources resources = module.get_shader_resources();
        for (const auto& array : resources.sampled_images) {
            if (module.get_decoration(array.id, spv::DecorationDescriptorSet) != 1) {
                throw std::logic_error("a shader's textures are not one array of open length");
            }
            reflection.samples_textures = true;
        }
        if (!resources.storage_images.empty() || !resources.storage_buffers.empty()) {
            throw std::logic_error("a shader has a storage descriptor; buffers go by address");
        }
        for (const auto& block : resources.uniform_buffers) {
            reflection.blocks.push_back(
                {.name = module.get_name(block.id),
                 .binding = module.get_decoration(block.id, spv::DecorationBinding),
                 .size = module.get_declared_struct_size(module.get_type(block.base_type_id))});
        }
    }
    std::ranges::sort(reflection.blocks, {}, &Reflection::Block::binding);
    const auto repeats = std::ranges::unique(reflection.blocks, {}, &Reflection::Block::binding);
    reflection.blocks.erase(repeats.begin(), repeats.end());
    reflection.group_size =
        std::max(1U, module.get_execution_mode_argument(spv::ExecutionModeLocalSize, 0));
    for (const auto& constant : module.get_specialization_constants()) {
        reflection.constants.push_back({module.get_name(constant.id), constant.constant_id});
    }
    return reflection;
}

} // namespace luxel::gpu
