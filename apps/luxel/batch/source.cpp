#include "batch/source.hpp"

#include "batch/digest.hpp"
#include "luxel/error.hpp"
#include "luxel/file_kind.hpp"
#include "luxel/output_file.hpp"
#include "luxel/stills.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <random>
#include <string_view>
#include <system_error>
#include <utility>

namespace luxel::cli {
namespace {

namespace fs = std::filesystem;

/// A scene file that holds a job's lights while it loads, so that they mean what they do in any
/// other.
class LightsFile {
public:
    LightsFile(std::string_view lights, bool has_street) {
        std::random_device random;
        path_ = fs::temp_directory_path() / fmt::format("luxel-{:x}{:x}.json", random(), random());
        write_file(path_,
                   fmt::format(R"({{"version": 1, "assets": [{}], "lights": {}}})",
                               has_street ? R"({"built_in": "street"})" : "", lights),
                   Durable::replacements);
    }
    LightsFile(const LightsFile&) = delete;
    LightsFile& operator=(const LightsFile&) = delete;
    ~LightsFile() {
        std::error_code ignored;
        fs::remove(path_, ignored);
    }

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

LoadedScene load_with_lights(SceneOptions options, std::string_view lights) {
    const LightsFile file(lights, options.files.empty());
    options.files.push_back(file.path());
    try {
        LoadedScene loaded = load_listing_files(options);
        std::erase(loaded.files, file.path());
        return loaded;
    } catch (const InputError& error) {
        const std::string subject = file.path().string() + ": ";
        const std::string message = error.what();
        throw InputError(message.substr(message.starts_with(subject) ? subject.size() : 0));
    }
}

/// For textures and skies, which a scene's census does not measure. None if it is no plain file.
std::optional<std::uint64_t> unpacked_bytes(const fs::path& file) {
    constexpr std::uint64_t growth = 16;
    std::error_code error;
    const std::uint64_t size = fs::file_size(file, error);
    return error ? std::nullopt : std::optional(growth * size);
}

} // namespace

Source load_source(const BatchJob& job) {
    auto [scene, files] = job.lights.empty() ? load_listing_files(job.options.scene)
                                             : load_with_lights(job.options.scene, job.lights);
    Digest digest;
    digest.add(fingerprint(scene, {}));
    for (std::uint32_t instance = 0; instance < scene.instance_count(); ++instance) {
        digest.add(scene.instance_name(instance));
    }
    for (std::uint32_t material = 1; material <= scene.material_count(); ++material) {
        digest.add(scene.material(material).name);
    }
    return {.scene = std::move(scene), .files = std::move(files), .fingerprint = digest.text()};
}

std::uint64_t rough_bytes(const Source& source) {
    constexpr std::uint64_t voxel_bytes = 4;
    constexpr std::uint64_t triangle_bytes = 128;
    const SceneInfo info = source.scene.info();
    std::uint64_t file_bytes = 0;
    for (const fs::path& file : source.files) {
        file_bytes += unpacked_bytes(file).value_or(0);
    }
    return std::max(file_bytes, (info.voxels * voxel_bytes) + (info.triangles * triangle_bytes));
}

bool may_be_large(const BatchJob& job) {
    return std::ranges::any_of(job.options.scene.files, [](const fs::path& file) {
        return kind_of(file) == FileKind::scene_file ||
               unpacked_bytes(file).value_or(large_scene_bytes) >= large_scene_bytes;
    });
}

} // namespace luxel::cli
