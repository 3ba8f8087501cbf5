#include "gpu/pipeline_cache.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace luxel::gpu {

std::size_t hash_bytes(std::span<const std::byte> bytes) {
    return std::hash<std::string_view>{}(
        {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

PipelineCache::PipelineCache(const Context& context, const std::filesystem::path& folder,
                             std::size_t key) {
    if (!folder.empty()) {
        const auto& driver = context.capabilities.properties.pipelineCacheUUID;
        file_ = folder / fmt::format("{:02x}-{:016x}.pipeline", fmt::join(driver, ""), key);
        // Drivers trust these bytes. The checksum also covers a write that was cut short or raced.
        std::ifstream stream(file_, std::ios::binary);
        std::size_t checksum = 0;
        std::ostringstream rest;
        if (stream >> checksum && stream.ignore() && rest << stream.rdbuf() &&
            hash_bytes(std::as_bytes(std::span(rest.view()))) == checksum) {
            stored_ = std::move(rest).str();
        }
    }
    cache_ = context.device.createPipelineCache(
        {.initialDataSize = stored_.size(), .pInitialData = stored_.data()});
}

void PipelineCache::save() const {
    if (file_.empty()) {
        return;
    }
    const std::vector<std::uint8_t> data = cache_.getData();
    if (data.size() != stored_.size()) {
        std::error_code ignored;
        std::filesystem::create_directories(file_.parent_path(), ignored);
        std::ofstream(file_, std::ios::binary)
            << hash_bytes(std::as_bytes(std::span(data))) << '\n'
            << std::string_view(reinterpret_cast<const char*>(data.data()), data.size());
    }
}

} // namespace luxel::gpu
