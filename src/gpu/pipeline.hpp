#pragma once

#include "gpu/allocation.hpp"
#include "gpu/cache_folder.hpp"
#include "gpu/device.hpp"
#include "gpu/reflection.hpp"

#include <atomic>
#include <future>

namespace luxel::gpu {

/// A compute, ray-tracing or graphics pipeline, with the layout and descriptors that its reflection
/// asks for. It compiles on a thread of its own.
class Pipeline {
public:
    /// The shader and the cache must outlive the pipeline.
    struct Info {
        const Shader& shader;
        /// Of the reflection's constants.
        const std::vector<std::uint32_t>& values;
        /// Every constant buffer is a moving window on this.
        const Buffer& parameters;
        const CacheFolder& cache;
    };

    explicit Pipeline(const Info& info);

    [[nodiscard]] const Reflection& reflection() const { return shader_->reflection; }
    [[nodiscard]] Stage stage() const { return stage_; }

    /// Throws if the compiler has failed.
    void wait() const { compiled_.get(); }
    [[nodiscard]] bool has_failed() const { return has_failed_; }

    /// Waits, if need be. `offsets` place each of the reflection's blocks in the parameter buffer.
    void bind(const vk::raii::CommandBuffer& commands, std::span<const std::uint32_t> offsets,
              const TextureTable* textures) const;
    /// Once it is bound; not for a graphics pipeline.
    void launch(const vk::raii::CommandBuffer& commands, std::uint32_t threads) const;

private:
    using ShaderStages = std::span<const vk::PipelineShaderStageCreateInfo>;

    void create_layout(const Buffer& parameters);
    void create_binding_table();
    void compile(const std::vector<std::uint32_t>& values, const CacheFolder& folder);
    void compile_ray_tracing(ShaderStages stages, const vk::raii::PipelineCache& cache);

    std::shared_ptr<Context> context_;
    const Shader* shader_;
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
    std::atomic<bool> has_failed_ = false;
    /// Last, so that the compiler ends before what it uses.
    std::shared_future<void> compiled_;
};

} // namespace luxel::gpu
