#include "io/save/assets.hpp"

#include "io/asset.hpp"
#include "io/chunk_file.hpp"
#include "io/load.hpp"
#include "io/save/vox_writer.hpp"
#include "io/vox/materials.hpp"
#include "luxel/timeline.hpp"

#include <fmt/core.h>
#include <glm/mat4x4.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <set>

namespace luxel::io::save {
namespace {

namespace fs = std::filesystem;
using scene::GridInstance;
using scene::MaterialId;

void note_move(SavedAsset& asset, std::size_t own, const glm::dmat4x3& as_loaded,
               const glm::dmat4x3& wanted) {
    if (asset.world_from_asset * glm::dmat4(as_loaded) != wanted) {
        asset.moves.push_back({own, wanted});
    }
}

bool has_lasting_files(const Source& source) {
    return std::ranges::all_of(source.files, is_lasting);
}

bool is_as_loaded(const scene::Snapshot& world, const Source& source) {
    return source.part->grids.empty() ||
           (has_lasting_files(source) && source.part == source.original &&
            world.grids[source.numbering.first_grid]
                .grid->bricks_unlike(*source.part->grids.front().grid)
                .empty());
}

/// Without changes to its materials or instances.
SavedAsset asset_naming(const Source& source) {
    SavedAsset asset{.built_in = source.built_in,
                     .name = source.name,
                     .options = source.options,
                     .world_from_asset = source.world_from_asset,
                     .brings_cameras = !source.part->cameras.empty()};
    std::ranges::transform(source.files, std::back_inserter(asset.files), &FileStamp::path);
    return asset;
}

SavedAsset named_again(const scene::Snapshot& world, const Source& source) {
    const scene::Snapshot& part = *source.part;
    SavedAsset asset = asset_naming(source);
    for (std::size_t own = 1; own < part.materials.size(); ++own) {
        asset.materials.push_back(
            {own, part.materials[own], &world.materials[source.numbering.material_base + own]});
    }
    for (std::size_t own = 0; own < part.instance_count(); ++own) {
        note_move(asset, own, part.transform_of(own),
                  world.transform_of(source.numbering.instance(own, world.grids.size())));
    }
    return asset;
}

/// Writes each distinct grid once.
class GridWriter {
public:
    GridWriter(const scene::Snapshot& world, fs::path scene_file, Draft& draft)
        : world_(&world), scene_file_(std::move(scene_file)), draft_(&draft) {}

    SavedAsset add(std::size_t grid, const Source* source) {
        const GridInstance& instance = world_->grids[grid];
        const double voxel_size = source != nullptr
                                      ? source->part->grids.front().world_from_cells[0].x
                                      : std::clamp(glm::length(instance.world_from_cells[0]),
                                                   min_voxel_size, max_voxel_size);
        const Key key{instance.grid.get(), instance.material_base};
        if (!written_.contains(key)) {
            written_[key] = write(grid, source, voxel_size);
        }
        SavedAsset asset = written_.at(key);
        asset.name = instance.name;
        if (source != nullptr) {
            asset.world_from_asset = source->world_from_asset;
        }
        note_move(asset, 0, glm::dmat4x3(asset.options.voxel_size.value()),
                  instance.world_from_cells);
        return asset;
    }

private:
    using Key = std::pair<const scene::VoxelGrid*, MaterialId>;

    /// Those of its cells, and those that the timeline draws with.
    [[nodiscard]] std::vector<MaterialId> needed_values(const GridInstance& instance,
                                                        const GridSurvey& survey) const {
        std::set<MaterialId> values(survey.values.begin(), survey.values.end());
        if (world_->timeline) {
            for (const TimedEdit& timed : world_->timeline->tracks().edits) {
                for (const Edit::Stroke& stroke : timed.edit.strokes) {
                    if (stroke.material != no_material &&
                        world_->grids[stroke.instance].material_base == instance.material_base) {
                        values.insert(
                            static_cast<MaterialId>(stroke.material - instance.material_base));
                    }
                }
            }
        }
        return {values.begin(), values.end()};
    }

    SavedAsset write(std::size_t grid, const Source* source, double voxel_size) {
        const GridInstance& instance = world_->grids[grid];
        const GridSurvey survey(*instance.grid);
        const std::vector<MaterialId> values = needed_values(instance, survey);
        // Even where it fits, the terrain would take gigabytes as .vox.
        const bool is_terrain = source != nullptr && source->built_in == BuiltIn::terrain;
        return is_terrain || !survey.obstacles.empty()
                   ? write_chunks(grid, values, source, voxel_size)
                   : write_vox(grid, values, source, voxel_size);
    }

    /// As changes to its source, or to a blank grid if that cannot be named.
    SavedAsset write_chunks(std::size_t grid, const std::vector<MaterialId>& values,
                            const Source* source, double voxel_size) {
        const GridInstance& instance = world_->grids[grid];
        const Source base = source != nullptr && has_lasting_files(*source)
                                ? *source
                                : load_built_in(BuiltIn::blank, {.voxel_size = voxel_size})
                                      .provenance.sources.front();
        const std::vector<scene::Material>& stored = base.original->materials;
        SavedAsset asset = asset_naming(base);
        asset.options.voxel_size = voxel_size;
        // The source's own materials come first, so they keep the numbers that its cells hold.
        asset.slots.resize(world_->materials.size() - instance.material_base);
        for (std::size_t value = 1; value < asset.slots.size(); ++value) {
            const std::size_t material = instance.material_base + value;
            if (std::ranges::binary_search(values, value) || is_own(*world_, source, material)) {
                const std::size_t slot = asset.materials.size() + 1;
                asset.slots[value] = static_cast<std::uint16_t>(slot);
                asset.materials.push_back(
                    {slot, slot < stored.size() ? stored[slot] : added_material(slot),
                     &world_->materials[material]});
            }
        }
        asset.changes = side_file(scene_file_, fmt::format("grid{}.chunks", grid));
        draft_->add(asset.changes,
                    [cells = instance.grid, original = base.original, slots = asset.slots] {
                        return encode_chunk_file(*cells, *original->grids.front().grid, slots);
                    });
        return asset;
    }

    SavedAsset write_vox(std::size_t grid, const std::vector<MaterialId>& values,
                         const Source* source, double voxel_size) {
        const GridInstance& instance = world_->grids[grid];
        const auto palette = std::make_shared<const Palette>(*world_, instance.material_base,
                                                             values, source, voxel_size);
        SavedAsset asset{.options = {.voxel_size = voxel_size}, .slots = palette->slots};
        // A .vox file without voxels would bring no grid.
        const bool is_blank = instance.grid->bounds().empty();
        const std::vector<scene::Material> blank_materials = vox::materials_of({}, voxel_size);
        for (std::size_t slot = 1; slot <= palette->entries.size(); ++slot) {
            const Palette::Entry& entry = palette->entries[slot - 1];
            if (entry.material != scene::air) {
                asset.materials.push_back(
                    {slot,
                     is_blank ? blank_materials[(slot - 1) % vox::color_count] : entry.as_read,
                     &world_->materials[entry.material]});
            }
        }
        if (is_blank) {
            asset.built_in = BuiltIn::blank;
            return asset;
        }
        for (std::size_t index = 0; index < palette->file_count(); ++index) {
            asset.files.push_back(
                side_file(scene_file_, index == 0 ? fmt::format("grid{}.vox", grid)
                                                  : fmt::format("grid{}-{}.vox", grid, index)));
            draft_->add(asset.files.back(), [cells = instance.grid, palette, index] {
                return encode_vox(*cells, *palette, index, nullptr);
            });
        }
        return asset;
    }

    const scene::Snapshot* world_;
    fs::path scene_file_;
    Draft* draft_;
    std::map<Key, SavedAsset> written_;
};

/// Placements that shared their materials no longer do once their cells differ.
void check_material_total(std::span<const SavedAsset> assets, SavePlan& plan) {
    std::set<std::pair<std::vector<fs::path>, const scene::Material*>> seen;
    std::size_t total = 0;
    for (const SavedAsset& asset : assets) {
        const auto* first = asset.materials.empty() ? nullptr : asset.materials.front().wanted;
        if (!asset.changes.empty()) {
            total += std::max(asset.materials.size(),
                              asset.built_in == BuiltIn::blank ? vox::color_count : 0);
        } else if (seen.emplace(asset.files, first).second) {
            total += asset.slots.empty()
                         ? asset.materials.size()
                         : vox::color_count * std::max<std::size_t>(asset.files.size(), 1);
        }
    }
    if (total > scene::max_materials) {
        plan.obstacles.push_back(fmt::format("its files would have {} materials; the limit is {}",
                                             total, scene::max_materials));
    }
}

} // namespace

std::vector<SavedAsset> saved_assets(const scene::Snapshot& world, const fs::path& scene_file,
                                     Draft& draft) {
    GridWriter grids(world, scene_file, draft);
    std::vector<SavedAsset> assets;
    if (world.provenance) {
        for (const Source& source : world.provenance->sources) {
            assets.push_back(is_as_loaded(world, source)
                                 ? named_again(world, source)
                                 : grids.add(source.numbering.first_grid, &source));
        }
    } else {
        for (std::size_t grid = 0; grid < world.grids.size(); ++grid) {
            assets.push_back(grids.add(grid, nullptr));
        }
        if (!world.meshes.empty()) {
            draft.plan.obstacles.emplace_back(
                "its meshes were built in code, and a scene file can only name files");
        }
    }
    check_material_total(assets, draft.plan);
    return assets;
}

fs::path side_file(const fs::path& scene_file, std::string_view suffix) {
    return fs::path(scene_file).replace_extension(suffix);
}

bool is_lasting(const FileStamp& file) {
    const std::string role = file.path.stem().extension();
    return !role.starts_with(".grid") && role != ".sky" && file.is_unchanged();
}

} // namespace luxel::io::save
