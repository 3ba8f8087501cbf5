#pragma once

#include "gpu/context.hpp"

#include <filesystem>

namespace luxel::gpu {

/// The driver's compiled form of one pipeline, kept in a file between runs. A file that is missing,
/// damaged or cannot be written only costs a compilation.
class PipelineCache {
public:
    /// `key` stands for the shader and its constants. An empty `folder` keeps nothing.
    PipelineCache(const Context& context, const std::filesystem::path& folder, std::size_t key);

    [[nodiscard]] const vk::raii::PipelineCache& handle() const { return cache_; }
    /// Writes the file if the driver added to it.
    void save() const;

private:
    std::filesystem::path file_;
    std::string stored_;
    vk::raii::PipelineCache cache_{nullptr};
};

[[nodiscard]] std::size_t hash_bytes(std::span<const std::byte> bytes);

} // namespace luxel::gpu
