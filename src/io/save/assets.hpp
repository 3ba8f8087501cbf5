#pragma once

#include "io/provenance.hpp"
#include "io/save/draft.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace luxel::io::save {

/// An item of a scene file's "assets", before it is spelt.
struct SavedAsset {
    struct MaterialChange {
        /// Among the asset's own.
        std::size_t number = 0;
        scene::Material as_read;
        const scene::Material* wanted = nullptr;
    };
    struct Move {
        /// Among the asset's own.
        std::size_t instance = 0;
        glm::dmat4x3 transform{1.0};
    };

    std::vector<std::filesystem::path> files;
    std::optional<BuiltIn> built_in;
    /// A file of chunks that replace its own, or empty.
    std::filesystem::path changes;
    std::string name;
    LoadOptions options;
    glm::dmat4x3 world_from_asset{1.0};
    bool brings_cameras = false;
    /// One for each material that the world has of it, even if it is unchanged.
    std::vector<MaterialChange> materials;
    std::vector<Move> moves;

    /// For a grid that is written anew: its new materials' numbers, by its cells' values.
    std::vector<std::uint16_t> slots;
};

/// One for each of the world's sources, in their order, or else for each of its grids. Grids that
/// no file holds as they are get side files beside `scene_file`, which are added to the draft.
[[nodiscard]] std::vector<SavedAsset>
saved_assets(const scene::Snapshot& world, const std::filesystem::path& scene_file, Draft& draft);

/// As in castle.grid0.vox, beside castle.json.
[[nodiscard]] std::filesystem::path side_file(const std::filesystem::path& scene_file,
                                              std::string_view suffix);

/// Whether a scene file may name it: it has not changed, and is no side file, which the next save
/// of its scene file would replace.
[[nodiscard]] bool is_lasting(const FileStamp& file);

} // namespace luxel::io::save
