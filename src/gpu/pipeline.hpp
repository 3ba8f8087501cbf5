#pragma once

#include "gpu/allocation.hpp"
#include "gpu/device.hpp"
#include "gpu/reflection.hpp"

namespace luxel::gpu {

/// A compute, ray-tracing or graphics pipeline, with the layout and descriptors that its reflection
/// asks for.
class Pipeline {
public:
    struct Info {
        std::span<const std::uint32_t> spirv;
        const Constants& constants;
        /// Every constant buffer is a moving window on this.
        const Buffer& parameters;
        const std::filesystem::path& cache_folder;
    };

    Pipeline(std::shared_ptr<Context> context, const Info& info);

    [[nodiscard]] const Reflection& reflection() const { return reflection_; }
    [[nodiscard]] Stage stage() const { return stage_; }

    /// `offsets` place each of the reflection's blocks in the parameter buffer.
    void bind(const vk::raii::CommandBuffer& commands, std::span<const std::uint32_t> offsets,
              const TextureTable* textures) const;
    /// Once it is bound; not for a graphics pipeline.
    void launch(const vk::raii::CommandBuffer& commands, std::uint32_t threads) const;

private:
    using ShaderStages = std::span<const vk::PipelineShaderStageCreateInfo>;

    void create_layout(const Buffer& parameters);
    void create_ray_tracing(ShaderStages stages, const vk::raii::PipelineCache& cache);
    void create_binding_table(std::uint32_t miss_count);

    std::shared_ptr<Context> context_;
    Reflection reflection_;
    Stage stage_;
    vk::raii::DescriptorSetLayout set_layout_{nullptr};
    vk::raii::DescriptorSetLayout texture_layout_{nullptr};
    vk::raii::DescriptorPool pool_{nullptr};
    vk::raii::DescriptorSet set_{nullptr};
    vk::raii::PipelineLayout layout_{nullptr};
    vk::raii::Pipeline pipeline_{nullptr};
    Buffer binding_table_;
    /// Ray generation, miss and hit.
    std::array<vk::StridedDeviceAddressRegionKHR, 3> table_regions_;
};

} // namespace luxel::gpu
