#pragma once

#include "io/provenance.hpp"
#include "io/scene_file/field.hpp"
#include "luxel/timeline.hpp"

#include <map>
#include <span>

namespace luxel::io::scene_file {

/// Finds the assets that a timeline names. They must outlive it.
class AssetFinder {
public:
    explicit AssetFinder(std::span<const Source> assets);

    /// By the key "asset" of `owner`, which a file with one asset may leave out.
    [[nodiscard]] std::size_t index(const Field& owner) const;

private:
    std::size_t count_;
    std::multimap<std::string_view, std::size_t> by_name_;
};

/// Reads the key "timeline", for the scene that `assets` make, which has `grid_count` grids. Throws
/// an InputError that names the key's path and the cause.
[[nodiscard]] Timeline read_timeline(const Field& field, std::span<const Source> assets,
                                     std::size_t grid_count);

} // namespace luxel::io::scene_file
