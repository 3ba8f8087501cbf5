#pragma once

#include "luxel/save.hpp"
#include "scene/snapshot.hpp"

#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace luxel::io::save {

/// A plan, and the means to carry it out. It refers to its snapshot.
struct Draft {
    void add(std::filesystem::path file, std::function<std::string()> encode) {
        plan.files.push_back(std::move(file));
        encoders.push_back(std::move(encode));
    }

    /// Throws an InputError if there are obstacles, or a file cannot be written.
    void write() const;

    SavePlan plan;
    /// For each of the plan's files.
    std::vector<std::function<std::string()>> encoders;
};

/// In the format of the file's extension.
[[nodiscard]] Draft draft(const scene::Snapshot& world, const std::filesystem::path& file,
                          const SaveOptions& options);

[[nodiscard]] Draft draft_vox(const scene::Snapshot& world, const std::filesystem::path& file,
                              const SaveOptions& options);
[[nodiscard]] Draft draft_scene_file(const scene::Snapshot& world,
                                     const std::filesystem::path& file, const SaveOptions& options);

} // namespace luxel::io::save
