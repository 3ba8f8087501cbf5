#include "io/minecraft/minecraft.hpp"

#include "io/error_context.hpp"
#include "io/minecraft/block_table.hpp"
#include "io/minecraft/regions.hpp"
#include "io/progress.hpp"
#include "scene/assembly.hpp"
#include "scene/grid_builder.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <string>
#include <vector>

namespace luxel::io {
namespace {

using minecraft::Region;

/// Calls `visit` with each row's first cell and its palette indices.
template <typename Visit>
void for_each_row(const Region& region, Progress& progress, const Visit& visit) {
    const auto read_row = region.read_row;
    std::vector<std::uint16_t> row(region.box.size().x);
    for (int y = region.box.min.y; y < region.box.max.y; ++y) {
        for (int z = region.box.min.z; z < region.box.max.z; ++z) {
            read_row(row);
            visit(glm::ivec3(region.box.min.x, y, z), row);
        }
        progress.advance();
    }
}

/// The kinds of block that a file uses.
class Inventory {
public:
    explicit Inventory(const LoadOptions& options) : table_(options) {}

    /// Reads all of the region's data, so that damage shows before any of the grid is allocated.
    void add(const Region& region, Progress& progress) {
        std::vector<std::uint8_t> is_used(std::size_t{1} << 16U);
        for_each_row(region, progress, [used = is_used.data()](auto /*cell*/, const auto& row) {
            for (const std::uint16_t index : row) {
                used[index] = 1;
            }
        });
        auto& kinds = kinds_by_region_.emplace_back();
        for (std::size_t index = 0; index < is_used.size(); ++index) {
            if (is_used[index] != 0) {
                kinds.emplace_back(index, add(region.state_of(static_cast<std::uint16_t>(index))));
            }
        }
    }

    /// Numbers the kinds, and appends their materials.
    void finish(std::vector<scene::Material>& materials) {
        for (auto& [name, kind] : kinds_) {
            kind.number = static_cast<scene::MaterialId>(materials.size());
            materials.push_back(kind.material);
        }
        if (!unknown_.empty()) {
            warn(fmt::format("these blocks are unknown and shown grey: {}",
                             fmt::join(unknown_, ", ")));
        }
    }

    /// By palette index, for the region that was added in that turn.
    [[nodiscard]] std::vector<scene::MaterialId> materials_of(std::size_t region) const {
        std::vector<scene::MaterialId> materials(kinds_by_region_[region].back().first + 1);
        for (const auto& [index, kind] : kinds_by_region_[region]) {
            materials[index] = kind != nullptr ? kind->number : scene::air;
        }
        return materials;
    }

private:
    struct Kind {
        scene::Material material;
        scene::MaterialId number = scene::air;
    };

    /// Null for an empty cell.
    const Kind* add(const std::string& state) {
        const minecraft::BlockTable::Block block = table_.find(state);
        if (!block.material) {
            return nullptr;
        }
        if (!block.is_known) {
            unknown_.insert(in_quotes(block.material->name));
        }
        const Kind& kind =
            kinds_.emplace(block.material->name, Kind{*block.material}).first->second;
        scene::check_material_count(kinds_.size());
        return &kind;
    }

    minecraft::BlockTable table_;
    std::map<std::string, Kind> kinds_;
    std::vector<std::vector<std::pair<std::size_t, const Kind*>>> kinds_by_region_;
    std::set<std::string> unknown_;
};

void place(const Region& region, const std::vector<scene::MaterialId>& materials,
           Progress& progress, scene::GridBuilder& grid) {
    for_each_row(region, progress, [&](glm::ivec3 cell, const auto& row) {
        for (const std::uint16_t index : row) {
            if (materials[index] != scene::air) {
                grid.set(cell, materials[index]);
            }
            ++cell.x;
        }
    });
}

} // namespace

scene::Snapshot load_minecraft(const std::filesystem::path& file, const LoadOptions& options) {
    Inventory inventory(options);
    const nbt::Document document(file);
    const std::vector<Region> regions = minecraft::regions_of(document.root());
    std::size_t layers = 0;
    for (const Region& region : regions) {
        layers += region.box.size().y;
    }

    scene::Snapshot snapshot;
    Progress reading(options, "reading blocks", layers);
    for (const Region& region : regions) {
        inventory.add(region, reading);
    }
    inventory.finish(snapshot.materials);

    scene::GridBuilder grid;
    Progress placing(options, "placing voxels", layers);
    for (std::size_t index = 0; index < regions.size(); ++index) {
        place(regions[index], inventory.materials_of(index), placing, grid);
    }
    snapshot.grids =
        scene::upright_grid(grid.build(), options.voxel_size.value_or(default_voxel_size));
    for (scene::GridInstance& instance : snapshot.grids) {
        instance.name = file.stem();
    }
    return snapshot;
}

} // namespace luxel::io
