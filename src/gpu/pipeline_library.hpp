#pragma once

#include "gpu/pipeline.hpp"

#include <deque>
#include <mutex>

namespace luxel::gpu {

/// A device's shaders and pipelines, each made once. Any thread may use it. Device describes its
/// calls.
class PipelineLibrary {
public:
    struct Folders {
        std::filesystem::path shaders;
        std::filesystem::path cache;
    };

    /// Every constant buffer is a moving window on `parameters`.
    PipelineLibrary(Buffer parameters, const Folders& folders);

    [[nodiscard]] const Pipeline& pipeline(const std::string& shader, const Constants& constants);
    [[nodiscard]] std::span<const std::byte> remembered(const std::string& shader,
                                                        std::string_view name,
                                                        const Device::Computation& compute);

private:
    [[nodiscard]] const Shader& shader_named(const std::string& name);

    Buffer parameters_;
    std::filesystem::path shader_folder_;
    CacheFolder cache_;

    std::mutex mutex_;
    std::map<std::string, Shader> shaders_;
    /// Those that have failed stay, since somebody may hold them.
    std::deque<Pipeline> pipelines_;
    /// By the values of the constants that the shader has, so that no other makes it compile again.
    std::map<std::pair<const Shader*, std::vector<std::uint32_t>>, const Pipeline*> latest_;

    std::mutex results_mutex_;
    std::map<std::size_t, std::string> results_;
};

} // namespace luxel::gpu
