#pragma once

#include "luxel/scene.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace luxel {

/// What a scene file gets in place of the scene's own. A .vox file takes none of it.
struct SaveOptions {
    /// The view that the file opens with.
    std::optional<Camera> view;
    std::optional<std::vector<Camera>> cameras;
    std::optional<Environment> environment;
    std::optional<RenderChoices> choices;
};

/// What `save` would do. The texts are phrases for a user to read.
struct SavePlan {
    /// All that it would write or replace: the file itself, then the voxels and the sky image that
    /// a scene file keeps beside it.
    std::vector<std::filesystem::path> files;
    /// Why the world does not fit the format. With any, `save` refuses.
    std::vector<std::string> obstacles;
    /// What would be rounded or left out. Without any, the file reads back as the same world.
    std::vector<std::string> losses;
};

// The extension of `file` picks the format: .vox, or .json for a scene file. Any other is an
// InputError.

/// Writes nothing. Visits every cell.
[[nodiscard]] SavePlan plan_save(const Scene& scene, const std::filesystem::path& file,
                                 const SaveOptions& options = {});

/// Replaces the plan's files, each whole, once all are written. Throws an InputError that names
/// the obstacles or the file that cannot be written.
void save(const Scene& scene, const std::filesystem::path& file, const SaveOptions& options = {});

} // namespace luxel
