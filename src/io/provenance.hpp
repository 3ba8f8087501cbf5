#pragma once

#include "io/scene_file/field.hpp"
#include "io/vox/chunks.hpp"
#include "luxel/scene.hpp"
#include "scene/assembly.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace luxel {
namespace io {

enum class BuiltIn : std::uint8_t { street, blank, terrain };

/// A file as it was at one moment.
struct FileStamp {
    explicit FileStamp(const std::filesystem::path& file);

    [[nodiscard]] bool is_unchanged() const { return *this == FileStamp(path); }
    bool operator==(const FileStamp&) const = default;

    /// Absolute.
    std::filesystem::path path;
    std::uintmax_t size = 0;
    std::filesystem::file_time_type written;
};

/// One placement of an asset in a world.
struct Source {
    /// Only .vox files come several at once. A built-in scene has none.
    std::vector<FileStamp> files;
    std::optional<BuiltIn> built_in;
    /// Only those that a scene file can hold are set.
    LoadOptions options;
    /// As loaded, before its placement and any change.
    std::shared_ptr<const scene::Snapshot> part;
    /// What its files hold: `part`, unless a file of chunks was laid over that.
    std::shared_ptr<const scene::Snapshot> original;
    /// The first .vox file's chunks, with its models emptied. May be null.
    std::shared_ptr<const vox::File> vox;

    std::string name;
    glm::dmat4x3 world_from_asset{1.0};
    scene::Assembly::Numbering numbering;
};

/// Of `part` alone, where it stands.
[[nodiscard]] Source source_of(const scene::Snapshot& part, const LoadOptions& options);

} // namespace io

/// What a snapshot was made from, so that a scene file can say it again.
struct Provenance {
    /// Adds that of a part which an Assembly has appended.
    void append(const Provenance& later, const scene::Assembly::Numbering& numbering);

    std::vector<io::Source> sources;
    bool has_scene_file = false;
    /// Those that scene files hold themselves.
    std::vector<PunctualLight> lights;

    std::optional<io::FileStamp> sky_file;
    std::shared_ptr<const Image> sky_image;

    /// As its scene file has it, whose assets are `timeline_sources` from `first_timeline_source`.
    std::optional<io::scene_file::Field> timeline;
    std::size_t first_timeline_source = 0;
    std::size_t timeline_sources = 0;
};

} // namespace luxel
