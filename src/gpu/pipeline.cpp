#include "gpu/pipeline.hpp"

#include "core/digest.hpp"
#include "gpu/dead_code.hpp"
#include "gpu/graphics_pipeline.hpp"
#include "gpu/launch.h"
#include "gpu/texture_table.hpp"

#include <cstring>

namespace luxel::gpu {
namespace {

constexpr auto block_type = vk::DescriptorType::eUniformBufferDynamic;

vk::ShaderStageFlagBits vulkan_stage(ShaderStage stage) {
    using Bit = vk::ShaderStageFlagBits;
    constexpr std::array stages{Bit::eCompute,       Bit::eRaygenKHR, Bit::eMissKHR,
                                Bit::eClosestHitKHR, Bit::eAnyHitKHR, Bit::eVertex,
                                Bit::eFragment};
    return stages[static_cast<std::size_t>(stage)];
}

Stage stage_of(ShaderStage shader) {
    switch (shader) {
    case ShaderStage::compute:
        return Stage::compute;
    case ShaderStage::vertex:
    case ShaderStage::fragment:
        return Stage::graphics;
    default:
        return Stage::ray_tracing;
    }
}

vk::RayTracingShaderGroupCreateInfoKHR empty_group(vk::RayTracingShaderGroupTypeKHR type) {
    return {.type = type,
            .generalShader = VK_SHADER_UNUSED_KHR,
            .closestHitShader = VK_SHADER_UNUSED_KHR,
            .anyHitShader = VK_SHADER_UNUSED_KHR,
            .intersectionShader = VK_SHADER_UNUSED_KHR};
}

/// `key` is the pipeline's.
std::vector<std::uint32_t> live_code(const Shader& shader, std::span<const std::uint32_t> values,
                                     const CacheFolder& folder, Digest key) {
    key.add("live code");
    const std::string stored = folder.read(key.value());
    std::vector<std::uint32_t> spirv(stored.size() / sizeof(std::uint32_t));
    stored.copy(reinterpret_cast<char*>(spirv.data()), std::span(spirv).size_bytes());
    if (spirv.empty()) {
        spirv = without_dead_code(shader, values);
        folder.write(key.value(),
                     {reinterpret_cast<const char*>(spirv.data()), std::span(spirv).size_bytes()});
    }
    return spirv;
}

} // namespace

Pipeline::Pipeline(const Info& info)
    : context_(info.parameters.allocation()->context), shader_(&info.shader),
      stage_(stage_of(reflection().entry_points.at(0).stage)) {
    create_layout(info.parameters);
    if (stage_ == Stage::ray_tracing) {
        create_binding_table();
    }
    compiled_ = std::async(std::launch::async, [this, values = info.values, cache = &info.cache] {
        try {
            compile(values, *cache);
        } catch (...) {
            has_failed_ = true;
            throw;
        }
    });
}

void Pipeline::compile(const std::vector<std::uint32_t>& values, const CacheFolder& folder) {
    std::vector<vk::SpecializationMapEntry> entries;
    for (const auto& constant : reflection().constants) {
        entries.push_back({.constantID = constant.id,
                           .offset = static_cast<std::uint32_t>(entries.size() * sizeof(values[0])),
                           .size = sizeof(values[0])});
    }
    const auto specialisation =
        vk::SpecializationInfo{}.setMapEntries(entries).setData<std::uint32_t>(values);

    Digest key;
    key.add(shader_->spirv, values);
    // Lavapipe inlines every function before it looks at the constants, and does so in every run.
    const bool is_cpu = context_->capabilities.candidate().info.kind == DeviceKind::cpu;
    const std::vector<std::uint32_t> spirv =
        is_cpu && !values.empty() ? live_code(*shader_, values, folder, key) : shader_->spirv;
    const auto module =
        context_->device.createShaderModule(vk::ShaderModuleCreateInfo{}.setCode(spirv));
    std::vector<vk::PipelineShaderStageCreateInfo> stages;
    for (const auto& entry : reflection().entry_points) {
        stages.push_back({.stage = vulkan_stage(entry.stage),
                          .module = *module,
                          .pName = entry.name.c_str(),
                          .pSpecializationInfo = &specialisation});
    }

    const std::string stored = folder.read(key.value());
    const auto cache = context_->device.createPipelineCache(
        {.initialDataSize = stored.size(), .pInitialData = stored.data()});
    if (stage_ == Stage::compute) {
        pipeline_ = context_->device.createComputePipeline(
            cache, {.stage = stages.front(), .layout = *layout_});
    } else if (stage_ == Stage::graphics) {
        pipeline_ = create_graphics_pipeline(context_->device, stages, *layout_, cache);
    } else {
        compile_ray_tracing(stages, cache);
    }
    if (const std::vector<std::uint8_t> data = cache.getData(); data.size() != stored.size()) {
        folder.write(key.value(), {reinterpret_cast<const char*>(data.data()), data.size()});
    }
}

void Pipeline::create_layout(const Buffer& parameters) {
    const vk::raii::Device& device = context_->device;
    std::vector<vk::DescriptorSetLayoutBinding> bindings;
    for (const auto& block : reflection().blocks) {
        bindings.push_back({.binding = block.binding,
                            .descriptorType = block_type,
                            .descriptorCount = 1,
                            .stageFlags = vk::ShaderStageFlagBits::eAll});
    }
    set_layout_ =
        device.createDescriptorSetLayout(vk::DescriptorSetLayoutCreateInfo{}.setBindings(bindings));
    std::vector sets{*set_layout_};
    if (reflection().samples_textures) {
        texture_layout_ = texture_set_layout(*context_);
        sets.push_back(*texture_layout_);
    }
    layout_ = device.createPipelineLayout(vk::PipelineLayoutCreateInfo{}.setSetLayouts(sets));

    const vk::DescriptorPoolSize size{block_type, static_cast<std::uint32_t>(bindings.size())};
    pool_ = device.createDescriptorPool(vk::DescriptorPoolCreateInfo{
        .flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, .maxSets = 1}
                                            .setPoolSizes(size));
    set_ = std::move(
        device
            .allocateDescriptorSets(
                vk::DescriptorSetAllocateInfo{.descriptorPool = *pool_}.setSetLayouts(*set_layout_))
            .front());
    for (const auto& block : reflection().blocks) {
        const vk::DescriptorBufferInfo window{.buffer = *parameters.allocation()->buffer,
                                              .range = align_up<std::size_t>(block.size, 16)};
        device.updateDescriptorSets(vk::WriteDescriptorSet{.dstSet = *set_,
                                                           .dstBinding = block.binding,
                                                           .descriptorType = block_type}
                                        .setBufferInfo(window),
                                    {});
    }
}

/// The groups are the ray generation shader, each miss shader, and one hit group.
void Pipeline::compile_ray_tracing(ShaderStages stages, const vk::raii::PipelineCache& cache) {
    const auto general = empty_group(vk::RayTracingShaderGroupTypeKHR::eGeneral);
    auto hit = empty_group(vk::RayTracingShaderGroupTypeKHR::eTrianglesHitGroup);
    std::vector groups{general};
    for (std::uint32_t index = 0; index < stages.size(); ++index) {
        switch (reflection().entry_points[index].stage) {
        case ShaderStage::miss:
            groups.emplace_back(general).generalShader = index;
            break;
        case ShaderStage::closest_hit:
            hit.closestHitShader = index;
            break;
        case ShaderStage::any_hit:
            hit.anyHitShader = index;
            break;
        default:
            groups.front().generalShader = index;
        }
    }
    groups.push_back(hit);
    pipeline_ = context_->device.createRayTracingPipelineKHR(
        nullptr, cache,
        vk::RayTracingPipelineCreateInfoKHR{.stageCount = static_cast<std::uint32_t>(stages.size()),
                                            .pStages = stages.data(),
                                            .maxPipelineRayRecursionDepth = 1,
                                            .layout = *layout_}
            .setGroups(groups));

    const std::size_t handle_size = context_->capabilities.ray_tracing.shaderGroupHandleSize;
    const auto handles = pipeline_.getRayTracingShaderGroupHandlesKHR<std::byte>(
        0, static_cast<std::uint32_t>(groups.size()), groups.size() * handle_size);
    const vk::StridedDeviceAddressRegionKHR& first = table_regions_.front();
    const auto records =
        binding_table_.mapped().subspan(first.deviceAddress - binding_table_.allocation()->address);
    for (std::size_t group = 0; group < groups.size(); ++group) {
        std::memcpy(&records[group * first.stride], &handles[group * handle_size], handle_size);
    }
}

/// Only its room, so that the budget's refusal reaches whoever asked for the pipeline.
void Pipeline::create_binding_table() {
    const auto& limits = context_->capabilities.ray_tracing;
    // This stride aligns every record, so that any of them can start a region.
    const auto stride =
        align_up<vk::DeviceSize>(limits.shaderGroupHandleSize, limits.shaderGroupBaseAlignment);
    const std::size_t miss_count = std::ranges::count(reflection().entry_points, ShaderStage::miss,
                                                      &Reflection::EntryPoint::stage);
    const std::size_t count = miss_count + 2;
    binding_table_ = Buffer(std::make_shared<Allocation>(
        context_, (count + 1) * stride,
        BufferInfo{"a shader binding table", Category::staging, Memory::parameters}));
    const auto first = align_up<vk::DeviceAddress>(binding_table_.allocation()->address,
                                                   limits.shaderGroupBaseAlignment);
    table_regions_ = {{{first, stride, stride},
                       {first + stride, stride, miss_count * stride},
                       {first + ((miss_count + 1) * stride), stride, stride}}};
}

void Pipeline::bind(const vk::raii::CommandBuffer& commands, std::span<const std::uint32_t> offsets,
                    const TextureTable* textures) const {
    wait();
    const auto point = stage_ == Stage::compute    ? vk::PipelineBindPoint::eCompute
                       : stage_ == Stage::graphics ? vk::PipelineBindPoint::eGraphics
                                                   : vk::PipelineBindPoint::eRayTracingKHR;
    commands.bindPipeline(point, *pipeline_);
    commands.bindDescriptorSets(point, *layout_, 0, *set_,
                                {static_cast<std::uint32_t>(offsets.size()), offsets.data()});
    if (reflection().samples_textures) {
        if (textures == nullptr) {
            throw std::logic_error("a pass does not give its shader textures");
        }
        commands.bindDescriptorSets(point, *layout_, 1, *textures->set, {});
    }
}

void Pipeline::launch(const vk::raii::CommandBuffer& commands, std::uint32_t threads) const {
    // Threads are laid out in rows, because one dimension need only reach 65,535 groups.
    constexpr std::uint32_t row = shared::threads_in_a_launch_row;
    const std::uint32_t rows = (threads + row - 1) / row;
    const std::uint32_t columns = std::min(threads, row);
    if (stage_ == Stage::compute) {
        commands.dispatch((columns + reflection().group_size - 1) / reflection().group_size, rows,
                          1);
    } else {
        commands.traceRaysKHR(table_regions_[0], table_regions_[1], table_regions_[2], {}, columns,
                              rows, 1);
    }
}

} // namespace luxel::gpu
