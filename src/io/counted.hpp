#pragma once

#include "io/asset.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>

namespace luxel::io {

/// What each placement of an asset adds to a scene.
struct PlacedCounts {
    /// Instances, lights and cameras.
    std::uint64_t objects = 0;
    std::uint64_t primitives = 0;
};

/// A file that is read and counted, so that it can be refused before instancing multiplies it.
template <typename Result> struct Counted {
    PlacedCounts counts;
    /// May be called once.
    std::function<Result()> build;
};

/// `load_asset` in two steps. Only a glTF file leaves work for the second.
[[nodiscard]] Counted<Asset> count_asset(const std::filesystem::path& file,
                                         const LoadOptions& options);

/// Of an asset that is built already.
[[nodiscard]] Counted<Asset> counted(Asset asset);

} // namespace luxel::io
