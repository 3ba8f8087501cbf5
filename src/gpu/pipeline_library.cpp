#include "gpu/pipeline_library.hpp"

#include "core/digest.hpp"
#include "gpu/shader_library.hpp"

namespace luxel::gpu {
namespace {

std::vector<std::uint32_t> values_for(const Reflection& reflection, const Constants& constants) {
    std::vector<std::uint32_t> values;
    for (const Reflection::Constant& constant : reflection.constants) {
        const auto found = constants.find(constant.name);
        if (found == constants.end()) {
            throw std::logic_error("no value for the shader constant " + constant.name);
        }
        values.push_back(found->second);
    }
    return values;
}

/// The UUID alone may be shared by devices that compile or round differently.
std::uint64_t identity_of(const Capabilities& device) {
    const vk::PhysicalDeviceProperties& facts = device.properties;
    Digest digest;
    digest.add(facts.pipelineCacheUUID, facts.vendorID, facts.deviceID, facts.driverVersion);
    digest.add_bytes(std::as_bytes(std::span(device.candidate().info.name)));
    return digest.value();
}

} // namespace

PipelineLibrary::PipelineLibrary(Buffer parameters, const Folders& folders)
    : parameters_(std::move(parameters)), shader_folder_(folders.shaders),
      cache_(folders.cache, identity_of(parameters_.allocation()->context->capabilities)) {}

const Shader& PipelineLibrary::shader_named(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    if (!shaders_.contains(name)) {
        Shader shader{.spirv = load_shader(name, shader_folder_)};
        shader.reflection = reflect(shader.spirv);
        shaders_.emplace(name, std::move(shader));
    }
    return shaders_.at(name);
}

const Pipeline& PipelineLibrary::pipeline(const std::string& shader, const Constants& constants) {
    const Shader& code = shader_named(shader);
    const std::vector<std::uint32_t> values = values_for(code.reflection, constants);
    const std::scoped_lock lock(mutex_);
    const std::pair key{&code, values};
    if (!latest_.contains(key) || latest_.at(key)->has_failed()) {
        latest_.insert_or_assign(
            key, &pipelines_.emplace_back(Pipeline::Info{code, values, parameters_, cache_}));
    }
    return *latest_.at(key);
}

std::span<const std::byte> PipelineLibrary::remembered(const std::string& shader,
                                                       std::string_view name,
                                                       const Device::Computation& compute) {
    Digest key;
    key.add(shader_named(shader).spirv);
    key.add_bytes(std::as_bytes(std::span(name)));

    const std::scoped_lock lock(results_mutex_);
    std::string& result = results_[key.value()];
    if (result.empty()) {
        result = cache_.read(key.value());
    }
    if (result.empty()) {
        const std::vector<char> computed = compute();
        result.assign(computed.begin(), computed.end());
        cache_.write(key.value(), result);
    }
    return std::as_bytes(std::span(result));
}

} // namespace luxel::gpu
