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

LoadOptions overridden(const LoadOptions& placed, const fs::path& folder,
                       const LoadOptions& options) {
    LoadOptions both = options;
    both.voxel_size = first_set(options.voxel_size, placed.voxel_size);
    both.frame = first_set(options.frame, placed.frame);
    both.time = first_set(options.time, placed.time);
    if (options.adds_assets_poses && options.frame && options.time) {
        both.frame = *options.frame + placed.frame.value_or(0);
        both.time = *options.time + placed.time.value_or(0.0);
    }
    both.gltf_scene = options.gltf_scene.empty() ? placed.gltf_scene : options.gltf_scene;
    if (options.block_table.empty() && !placed.block_table.empty()) {
        both.block_table = folder / placed.block_table;
    }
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
        if (!edit.number && !names.contains(edit.material)) {
            const std::vector<std::string_view> known(names.begin(), names.end());
            throw InputError(fmt::format(
                "{}.{}: there is no such material{}", path, edit.material,
                known.empty() ? ""
                              : fmt::format("; the nearest is {:?}",
                                            scene_file::nearest_word(edit.material, known))));
        }
    }
}

/// Refuses the numbers of materials and instances that the asset lacks.
void check_numbers(const Placement& placement, const scene::Snapshot& part, std::string_view path) {
    for (const MaterialEdit& edit : placement.materials) {
        if (edit.number && *edit.number >= part.materials.size()) {
            throw InputError(fmt::format("{}.materials: there is no material {}; the asset has {}",
                                         path, *edit.number, part.materials.size() - 1));
        }
    }
    for (const Edit::Move& move : placement.moves) {
        if (move.instance >= part.instance_count()) {
            throw InputError(fmt::format("{}.instances: there is no instance {}; the asset has {}",
                                         path, move.instance, part.instance_count()));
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
                          .opening_camera = description_->view});
        for (std::size_t index = 0; index < description_->assets.size(); ++index) {
            place(description_->assets[index], fmt::format("assets[{}]", index));
        }
        MaterialNames names;
        for (const auto& [pose, loaded] : loaded_) {
            names.merge(names_of(loaded.source.part->materials));
        }
        check_names(description_->materials, names, "materials");
        scene::Snapshot whole = std::move(assembly_).build();
        move_instances(whole);
        if (description_->is_framed) {
            whole.opening_camera.reset();
        }
        if (description_->timeline) {
            whole.timeline = std::make_shared<const Timeline>(
                scene_file::read_timeline(*description_->timeline, placed_, whole.grids.size()));
        }
        return {std::move(whole),
                description_->surroundings.over(built_in_surroundings_),
                {.sources = placed_,
                 .has_scene_file = true,
                 .lights = description_->lights,
                 .timeline = description_->timeline,
                 .timeline_sources = placed_.size()}};
    }

private:
    struct Loaded {
        Source source;
        /// The edits with which its materials were added, and where.
        std::vector<std::pair<std::vector<MaterialEdit>, scene::MaterialId>> variants;
    };
    using Pose =
        std::tuple<std::vector<fs::path>, std::optional<BuiltIn>, std::optional<double>,
                   std::optional<std::uint32_t>, std::optional<double>, std::string, fs::path>;

    Loaded& load(const Placement& placement) {
        const LoadOptions options = overridden(placement.options, folder_, options_);
        std::vector<fs::path> files;
        std::vector<fs::path> normal_files;
        for (const fs::path& file : placement.files) {
            normal_files.push_back(files.emplace_back(folder_ / file).lexically_normal());
        }
        const Pose pose{normal_files, placement.built_in, options.voxel_size, options.frame,
                        options.time, options.gltf_scene, options.block_table};
        if (!loaded_.contains(pose)) {
            std::ranges::for_each(files, options.check_named_file);
            const Asset asset = placement.built_in ? load_built_in(*placement.built_in, options)
                                : files.size() > 1 ? load_vox_files(files, options)
                                                   : load_asset(files.front(), options);
            if (placement.built_in == BuiltIn::street) {
                take_daylight(asset.snapshot);
            }
            loaded_[pose].source = asset.provenance.sources.front();
        }
        return loaded_.at(pose);
    }

    /// The street brings its own, unless the file's lights or sky image take the sun's place.
    void take_daylight(const scene::Snapshot& street) {
        const bool keeps_sun = description_->lights.empty() && description_->sky_file.empty();
        built_in_surroundings_ = {.sun = keeps_sun ? street.environment.sun : std::nullopt,
                                  .sky = street.environment.sky,
                                  .shows_ground = true,
                                  .ground_albedo = street.ground_albedo};
    }

    scene::MaterialId material_base(Loaded& loaded, const std::vector<MaterialEdit>& edits) {
        for (const auto& [earlier_edits, base] : loaded.variants) {
            if (earlier_edits == edits) {
                return base;
            }
        }
        std::vector<scene::Material> materials = loaded.source.part->materials;
        scene_file::apply(description_->materials, materials);
        scene_file::apply(edits, materials);
        const scene::MaterialId base =
            assembly_.add_materials(materials, loaded.source.part->textures);
        loaded.variants.emplace_back(edits, base);
        return base;
    }

    void place(const Placement& placement, const std::string& path) {
        Loaded& loaded = *naming(path + ".file", [&] { return &load(placement); });
        Source source = loaded.source;
        check_numbers(placement, *source.part, path);
        if (!placement.materials.empty()) {
            check_names(placement.materials, names_of(source.part->materials), path + ".materials");
        }
        source.name = placement.name;
        source.world_from_asset = placement.world_from_asset;
        source.numbering = naming(path, [&] {
            return assembly_.place(*source.part, material_base(loaded, placement.materials),
                                   placement.world_from_asset, placement.name,
                                   placement.brings_cameras);
        });
        placed_.push_back(std::move(source));
    }

    void move_instances(scene::Snapshot& whole) const {
        const std::size_t grids = whole.grids.size();
        for (std::size_t asset = 0; asset < placed_.size(); ++asset) {
            for (const auto& [own, transform] : description_->assets[asset].moves) {
                const std::uint32_t instance = placed_[asset].numbering.instance(own, grids);
                (instance < grids ? whole.grids[instance].world_from_cells
                                  : whole.meshes[instance - grids].world_from_object) = transform;
            }
        }
    }

    const Description* description_;
    fs::path folder_;
    LoadOptions options_;
    std::map<Pose, Loaded> loaded_;
    scene::Assembly assembly_;
    std::vector<Source> placed_;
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
                asset.provenance.sky_file.emplace(sky_file);
                return read_sky(sky_file).image;
            });
            asset.provenance.sky_image = sky->image;
        }
        return asset;
    });
}

} // namespace luxel::io
