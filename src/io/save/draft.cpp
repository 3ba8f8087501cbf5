#include "io/save/draft.hpp"

#include "core/own_tasks.hpp"
#include "luxel/error.hpp"
#include "luxel/file_kind.hpp"
#include "luxel/output_file.hpp"

#include <fmt/format.h>

namespace luxel {
namespace io::save {

void Draft::write() const {
    if (!plan.obstacles.empty()) {
        throw InputError(fmt::format("{}: cannot be saved: {}", plan.files.front().string(),
                                     fmt::join(plan.obstacles, "; ")));
    }
    // Backwards, so that a scene file appears only after the files that it names.
    OutputFiles files;
    for (std::size_t index = encoders.size(); index > 0; --index) {
        files.add(plan.files[index - 1], with_own_tasks(encoders[index - 1]));
    }
    files.commit();
}

Draft draft(const scene::Snapshot& world, const std::filesystem::path& file,
            const SaveOptions& options) {
    const FileKind kind = kind_of(file);
    if (kind != FileKind::vox && kind != FileKind::scene_file) {
        throw InputError(fmt::format("{}: a world is saved as .vox or .json", file.string()));
    }
    return with_own_tasks([&] {
        return (kind == FileKind::vox ? draft_vox : draft_scene_file)(world, file, options);
    });
}

} // namespace io::save

SavePlan plan_save(const Scene& scene, const std::filesystem::path& file,
                   const SaveOptions& options) {
    return io::save::draft(*scene.snapshot(), file, options).plan;
}

void save(const Scene& scene, const std::filesystem::path& file, const SaveOptions& options) {
    io::save::draft(*scene.snapshot(), file, options).write();
}

} // namespace luxel
