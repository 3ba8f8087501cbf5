#include "io/scene_file/scene_file.hpp"

#include "core/first_set.hpp"
#include "io/input_file.hpp"
#include "io/scene_file/description.hpp"
#include "io/scene_file/nearest_word.hpp"
#include "io/scene_file/timeline.hpp"
#include "luxel/sky_file.hpp"
#include "scene/assembly.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>

namespace luxel::io {
namespace {

namespace fs = std::filesystem;
using scene_file::Description;
using scene_file::MaterialEdit;
using scene_file::Placement;
using MaterialNames = std::set<std::string_view>;

LoadOptions overridden(const LoadOptions& placed, const LoadOptions& options) {
    LoadOptions both = options;
    both.voxel_size = first_set(options.voxel_size, placed.voxel_size);
    both.frame = first_set(options.frame, placed.frame);
    both.time = first_set(options.time, placed.time);
    both.gltf_scene = options.gltf_scene.empty() ? placed.gltf_scene : options.gltf_scene;
    return both;
}

MaterialNames names_of(std::span<const scene::Material> materials) {
    MaterialNames names;
    for (const scene::Material& material : materials.subspan(1)) {
        names.insert(material.name);
    }
    return names;
}

void check_names(std::span<const MaterialEdit> edits, const MaterialNames& names,
                 std::string_view path) {
    for (const MaterialEdit& edit : edits) {
        if (!names.contains(edit.material)) {
            const std::vector<std::string_view> known(names.begin(), names.end());
            throw InputError(fmt::format(
                "{}.{}: there is no such material{}", path, edit.material,
                known.empty() ? ""
                              : fmt::format("; the nearest is {:?}",
                                            scene_file::nearest_word(edit.material, known))));
        }
    }
}

/// Places assets. Those of one file and pose share their geometry and textures, and those that also
/// have the same edits share their materials.
class Stage {
public:
    Stage(const Description& description, fs::path folder, LoadOptions options)
        : description_(&description), folder_(std::move(folder)), options_(std::move(options)) {}

    [[nodiscard]] Asset build() && {
        assembly_.append({.lights = description_->lights,
                          .cameras = description_->cameras,
                          .opening_camera = description_->cameras.empty()
                                                ? std::nullopt
                                                : std::optional(description_->cameras.front())});
        for (std::size_t index = 0; index < description_->assets.size(); ++index) {
            place(description_->assets[index], fmt::format("assets[{}]", index));
        }
        MaterialNames names;
        for (const auto& [pose, loaded] : loaded_) {
            names.merge(names_of(loaded.snapshot.materials));
        }
        check_names(description_->materials, names, "materials");
        scene::Snapshot whole = std::move(assembly_).build();
        if (description_->timeline) {
            whole.timeline = std::make_shared<const Timeline>(
                scene_file::read_timeline(*description_->timeline, placed_, whole.grids.size()));
        }
        return {std::move(whole), description_->surroundings.over(built_in_surroundings_)};
    }

private:
    struct Loaded {
        scene::Snapshot snapshot;
        /// The edits with which its materials were added, and where.
        std::vector<std::pair<std::vector<MaterialEdit>, scene::MaterialId>> variants;
    };
    using Pose = std::tuple<fs::path, std::optional<double>, std::optional<std::uint32_t>,
                            std::optional<double>, std::string>;

    Loaded& load(const Placement& placement) {
        const LoadOptions options = overridden(placement.options, options_);
        const fs::path file = folder_ / placement.file;
        Pose pose{placement.built_in ? fs::path() : file.lexically_normal(), options.voxel_size,
                  options.frame, options.time, options.gltf_scene};
        if (!loaded_.contains(pose)) {
            if (!placement.built_in) {
                options.check_named_file(file);
            }
            loaded_[pose].snapshot =
                placement.built_in ? street(options) : load_asset(file, options).snapshot;
        }
        return loaded_.at(pose);
    }

    /// It brings its own daylight, unless the file's lights or sky image take the sun's place.
    scene::Snapshot street(const LoadOptions& options) {
        scene::Snapshot street = load_built_in(BuiltIn::street, options);
        const bool keeps_sun = description_->lights.empty() && description_->sky_file.empty();
        built_in_surroundings_ = {.sun = keeps_sun ? street.environment.sun : std::nullopt,
                                  .sky = street.environment.sky,
                                  .shows_ground = true,
                                  .ground_albedo = street.ground_albedo};
        return street;
    }

    scene::MaterialId material_base(Loaded& loaded, const std::vector<MaterialEdit>& edits) {
        for (const auto& [earlier_edits, base] : loaded.variants) {
            if (earlier_edits == edits) {
                return base;
            }
        }
        std::vector<scene::Material> materials = loaded.snapshot.materials;
        scene_file::apply(description_->materials, materials);
        scene_file::apply(edits, materials);
        const scene::MaterialId base = assembly_.add_materials(materials, loaded.snapshot.textures);
        loaded.variants.emplace_back(edits, base);
        return base;
    }

    void place(const Placement& placement, const std::string& path) {
        Loaded& loaded = *naming(path + ".file", [&] { return &load(placement); });
        if (!placement.materials.empty()) {
            check_names(placement.materials, names_of(loaded.snapshot.materials),
                        path + ".materials");
        }
        const scene::Assembly::Numbering numbering = naming(path, [&] {
            return assembly_.place(loaded.snapshot, material_base(loaded, placement.materials),
                                   placement.world_from_asset, placement.name);
        });
        placed_.push_back({placement.name, &loaded.snapshot, numbering});
    }

    const Description* description_;
    fs::path folder_;
    LoadOptions options_;
    std::map<Pose, Loaded> loaded_;
    scene::Assembly assembly_;
    std::vector<scene_file::PlacedAsset> placed_;
    scene::Surroundings built_in_surroundings_;
};

} // namespace

Asset load_scene_file(const fs::path& file, const LoadOptions& options) {
    return naming(file, [&] {
        const Description description = scene_file::parse_description(read_file(file));
        Asset asset = Stage(description, file.parent_path(), options).build();
        asset.snapshot.choices = description.choices;
        asset.snapshot.insists_on_sun = description.surroundings.sun.has_value();
        if (std::optional<Sky>& sky = asset.surroundings.sky;
            sky && sky->model == SkyModel::image) {
            sky->image = naming("sky.file", [&] {
                const fs::path sky_file = file.parent_path() / description.sky_file;
                options.check_named_file(sky_file);
                return read_sky(sky_file).image;
            });
        }
        return asset;
    });
}

} // namespace luxel::io
