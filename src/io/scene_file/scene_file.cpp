#include "io/scene_file/scene_file.hpp"

#include "core/first_set.hpp"
#include "io/chunk_file.hpp"
#include "io/counted.hpp"
#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/scene_file/description.hpp"
#include "io/scene_file/nearest_word.hpp"
#include "io/scene_file/timeline.hpp"
#include "io/side_files.hpp"
#include "luxel/sky_file.hpp"
#include "scene/assembly.hpp"
#include "scene/solids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>

namespace luxel::io {
namespace {

namespace fs = std::filesystem;
using scene_file::Description;
using scene_file::MaterialEdit;
using scene_file::Placement;
using MaterialNames = std::set<std::string_view>;

bool is_thin_but_murky(const scene::Material& material) {
    return material.thin && scene::is_murky(material);
}

LoadOptions overridden(const LoadOptions& placed, const fs::path& folder,
                       const LoadOptions& options) {
    LoadOptions both = options;
    both.voxel_size = first_set(options.voxel_size, placed.voxel_size);
    both.terrain_side = first_set(options.terrain_side, placed.terrain_side);
    both.frame = first_set(options.frame, placed.frame);
    both.time = first_set(options.time, placed.time);
    if (options.adds_assets_poses && options.frame && options.time) {
        both.frame = *options.frame + placed.frame.value_or(0);
        both.time = *options.time + placed.time.value_or(0.0);
    }
    both.gltf_scene = options.gltf_scene.empty() ? placed.gltf_scene : options.gltf_scene;
    if (options.block_table.empty() && !placed.block_table.empty()) {
        both.block_table = locate(folder, placed.block_table);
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
        const std::vector<Loaded*> assets = load_all();
        placed_.reserve(assets.size());
        for (std::size_t index = 0; index < assets.size(); ++index) {
            place(description_->assets[index], *assets[index], fmt::format("assets[{}]", index));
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
                {.sources = std::move(placed_),
                 .has_scene_file = true,
                 .lights = description_->lights,
                 .timeline = description_->timeline,
                 .timeline_sources = assets.size()}};
    }

private:
    struct Loaded {
        Counted<Asset> asset;
        /// Has no part until the asset is built.
        Source source;
        /// By the hash of their edits, the placements that added its materials, and where.
        std::unordered_multimap<std::size_t, std::pair<const Placement*, scene::MaterialId>>
            variants;
    };
    using Pose = std::tuple<std::vector<fs::path>, std::optional<BuiltIn>, std::optional<double>,
                            std::optional<std::uint32_t>, std::optional<double>, std::string,
                            fs::path, std::optional<std::uint32_t>, fs::path>;

    /// Each placement's. Checks what they would multiply to before much of it is made.
    std::vector<Loaded*> load_all() {
        // Up to here each asset is built at once, which frees its file's bytes.
        constexpr std::uint64_t cheap_objects = 1U << 18U;
        const std::vector<Placement>& placements = description_->assets;
        std::vector<Loaded*> assets;
        const auto build_asset = [&](std::size_t index) {
            naming(fmt::format("assets[{}].file", index),
                   [&] { finish(*assets[index], placements[index]); });
        };
        PlacedCounts total;
        for (std::size_t index = 0; index < placements.size(); ++index) {
            const std::string path = fmt::format("assets[{}]", index);
            assets.push_back(naming(path + ".file", [&] { return &count(placements[index]); }));
            const PlacedCounts& more = assets.back()->asset.counts;
            naming(path, [&] {
                add_within(total.objects, more.objects, max_instances,
                           "instances, lights and cameras");
                add_within(total.primitives, more.primitives, max_placed_primitives,
                           "placed primitives");
            });
            if (total.objects <= cheap_objects) {
                build_asset(index);
            }
        }
        for (std::size_t index = 0; index < placements.size(); ++index) {
            build_asset(index);
        }
        return assets;
    }

    Loaded& count(const Placement& placement) {
        const LoadOptions options = overridden(placement.options, folder_, options_);
        std::vector<fs::path> files;
        std::vector<fs::path> normal_files;
        for (const fs::path& file : placement.files) {
            const auto [located, is_new] = located_.try_emplace(file);
            if (is_new) {
                located->second = locate(folder_, file);
            }
            normal_files.push_back(files.emplace_back(located->second).lexically_normal());
        }
        const Pose pose{normal_files,        placement.built_in,   options.voxel_size,
                        options.frame,       options.time,         options.gltf_scene,
                        options.block_table, options.terrain_side, placement.changes};
        if (!loaded_.contains(pose)) {
            std::ranges::for_each(files, options.check_named_file);
            loaded_[pose].asset = placement.built_in
                                      ? counted(load_built_in(*placement.built_in, options))
                                  : files.size() > 1 ? counted(load_vox_files(files, options))
                                                     : count_asset(files.front(), options);
        }
        return loaded_.at(pose);
    }

    void finish(Loaded& loaded, const Placement& placement) {
        if (loaded.source.part) {
            return;
        }
        const Asset asset = loaded.asset.build();
        if (placement.built_in == BuiltIn::street) {
            take_daylight(asset.snapshot);
        }
        loaded.source = asset.provenance.sources.front();
        if (!placement.changes.empty()) {
            const fs::path file = locate(folder_, placement.changes);
            options_.check_named_file(file);
            loaded.source.part = std::make_shared<const scene::Snapshot>(
                naming(file, [&] { return with_chunk_file(asset.snapshot, read_file(file)); }));
        }
    }

    /// The street brings its own, unless the file's lights or sky image take the sun's place.
    void take_daylight(const scene::Snapshot& street) {
        const bool keeps_sun = description_->lights.empty() && description_->sky_file.empty();
        built_in_surroundings_ = {.sun = keeps_sun ? street.environment.sun : std::nullopt,
                                  .sky = street.environment.sky,
                                  .shows_ground = true,
                                  .ground_albedo = street.ground_albedo};
    }

    scene::MaterialId material_base(Loaded& loaded, const Placement& placement,
                                    const std::string& path) {
        const std::size_t hash = scene_file::hash_of(placement.materials);
        for (auto [variant, end] = loaded.variants.equal_range(hash); variant != end; ++variant) {
            if (variant->second.first->materials == placement.materials) {
                return variant->second.second;
            }
        }
        const scene::Snapshot& part = *loaded.source.part;
        check_names(placement.materials, names_of(part.materials), path + ".materials");
        std::vector<scene::Material> materials = part.materials;
        scene_file::apply(description_->materials, materials);
        scene_file::apply(placement.materials, materials);
        if (const auto sheet = std::ranges::find_if(materials, is_thin_but_murky);
            sheet != materials.end()) {
            warn(fmt::format("{} is thin, so nothing absorbs or scatters in it; \"thin\": false "
                             "gives it an interior",
                             in_quotes(sheet->name)));
        }
        const scene::MaterialId base =
            naming(path, [&] { return assembly_.add_materials(materials, part.textures); });
        loaded.variants.insert({hash, {&placement, base}});
        return base;
    }

    void place(const Placement& placement, Loaded& loaded, const std::string& path) {
        Source source = loaded.source;
        check_numbers(placement, *source.part, path);
        const scene::MaterialId base = material_base(loaded, placement, path);
        source.name = placement.name;
        source.world_from_asset = placement.world_from_asset;
        source.numbering = naming(path, [&] {
            return assembly_.place(*source.part, base, placement.world_from_asset,
                                   short_name(placement.name), placement.brings_cameras);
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
    std::map<fs::path, fs::path> located_;
    std::map<Pose, Loaded> loaded_;
    scene::Assembly assembly_;
    std::vector<Source> placed_;
    scene::Surroundings built_in_surroundings_;
};

} // namespace

Asset load_scene_file(const fs::path& file, const LoadOptions& options) {
    return naming(file, [&] {
        const Description description =
            scene_file::parse_description(read_text(file, max_description_bytes));
        Asset asset = Stage(description, file.parent_path(), options).build();
        asset.snapshot.choices = description.choices;
        asset.snapshot.insists_on_sun = description.surroundings.sun.has_value();
        if (std::optional<Sky>& sky = asset.surroundings.sky;
            sky && sky->model == SkyModel::image) {
            sky->image = naming("sky.file", [&] {
                const fs::path sky_file = locate(file.parent_path(), description.sky_file);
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
