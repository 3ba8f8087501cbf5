#include "io/minecraft/minecraft.hpp"

#include "io/error_context.hpp"
#include "io/minecraft/block_table.hpp"
#include "io/minecraft/regions.hpp"
#include "io/progress.hpp"
#include "scene/assembly.hpp"
#include "scene/grid_builder.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_for_each.h>

#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace luxel::io {
namespace {

using minecraft::Region;

/// Those that a region's blocks have, in order.
std::vector<std::uint16_t> indices_in(const Region& region) {
    constexpr std::size_t batch = 1U << 15U;
    const glm::u64vec3 size = region.box.size();
    const std::size_t volume = size.x * size.y * size.z;
    std::vector<std::atomic<bool>> is_used(std::size_t{1} << 16U);
    tbb::parallel_for(std::size_t{0}, volume, batch, [&](std::size_t first) {
        std::vector<std::uint16_t> indices(std::min(batch, volume - first));
        region.read(first, indices);
        for (std::atomic<bool>* const used = is_used.data(); const std::uint16_t index : indices) {
            if (!used[index].load(std::memory_order_relaxed)) {
                used[index] = true;
            }
        }
    });
    std::vector<std::uint16_t> used;
    for (std::size_t index = 0; index < is_used.size(); ++index) {
        if (is_used[index].load(std::memory_order_relaxed)) {
            used.push_back(static_cast<std::uint16_t>(index));
        }
    }
    return used;
}

/// The kinds of block that a file uses.
class Inventory {
public:
    explicit Inventory(const LoadOptions& options) : table_(options) {}

    /// Reads all of the region's data, so that damage shows before any of the grid is allocated.
    void add(const Region& region) {
        auto& kinds = kinds_by_region_.emplace_back();
        for (const std::uint16_t index : indices_in(region)) {
            kinds.emplace_back(index, add(region.state_of(index)));
        }
    }

    /// Numbers the kinds, and appends their materials.
    void finish(std::vector<scene::Material>& materials) {
        for (auto& [name, kind] : kinds_) {
            kind.number = static_cast<scene::MaterialId>(materials.size());
            materials.push_back(kind.material);
        }
        for (const auto& kinds : kinds_by_region_) {
            auto& numbers = materials_by_region_.emplace_back(kinds.back().first + 1);
            for (const auto& [index, kind] : kinds) {
                numbers[index] = kind != nullptr ? kind->number : scene::air;
            }
        }
        if (!unknown_.empty()) {
            warn(fmt::format("these blocks are unknown and shown grey: {}",
                             fmt::join(unknown_, ", ")));
        }
    }

    /// After `finish`: by palette index, for the region that was added in that turn.
    [[nodiscard]] const std::vector<scene::MaterialId>& materials_of(std::size_t region) const {
        return materials_by_region_[region];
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
    std::vector<std::vector<scene::MaterialId>> materials_by_region_;
    std::set<std::string> unknown_;
};

/// The chunks of one y and z, by their x.
using Beam = std::map<int, scene::ChunkBuilder>;

/// Places the part of a region that lies in the beam with this y and z.
void place(const Region& region, const std::vector<scene::MaterialId>& materials,
           const glm::ivec3& key, Beam& beam) {
    const CellBox& box = region.box;
    const glm::ivec3 low = glm::max(key * scene::chunk_side, box.min);
    const glm::ivec3 high = glm::min((key + 1) * scene::chunk_side, box.max);
    const std::size_t width = box.size().x;
    std::vector<std::uint16_t> rows(width * (high.z - low.z));
    for (int y = low.y; y < high.y; ++y) {
        const std::size_t layer = y - box.min.y;
        region.read(((layer * box.size().z) + (low.z - box.min.z)) * width, rows);
        for (int start = box.min.x; start < box.max.x;) {
            const int end = std::min((start | (scene::chunk_side - 1)) + 1, box.max.x);
            scene::ChunkBuilder& chunk = beam[start >> scene::chunk_shift];
            for (int z = low.z; z < high.z; ++z) {
                const std::uint16_t* index = &rows[((z - low.z) * width) + (start - box.min.x)];
                for (int x = start; x < end; ++x, ++index) {
                    if (const scene::MaterialId material = materials[*index];
                        material != scene::air) {
                        chunk.set({x, y, z}, material);
                    }
                }
            }
            start = end;
        }
    }
}

scene::VoxelGrid grid_of(std::span<const Region> regions, const Inventory& inventory,
                         const LoadOptions& options) {
    std::map<std::pair<int, int>, std::vector<std::size_t>> regions_by_beam;
    for (std::size_t region = 0; region < regions.size(); ++region) {
        const CellBox keys = scene::cubes_touching(regions[region].box, scene::chunk_shift);
        for (int y = keys.min.y; y < keys.max.y; ++y) {
            for (int z = keys.min.z; z < keys.max.z; ++z) {
                regions_by_beam[{y, z}].push_back(region);
            }
        }
    }
    scene::VoxelGrid::Chunks chunks;
    std::mutex chunks_mutex;
    Progress progress(options, "placing voxels", regions_by_beam.size());
    tbb::parallel_for_each(regions_by_beam, [&](const auto& entry) {
        const auto [y, z] = entry.first;
        Beam beam;
        for (const std::size_t region : entry.second) {
            place(regions[region], inventory.materials_of(region), {0, y, z}, beam);
        }
        for (auto& [x, builder] : beam) {
            if (auto chunk = builder.build()) {
                const std::scoped_lock lock(chunks_mutex);
                chunks.emplace(glm::ivec3(x, y, z), std::move(chunk));
            }
        }
        progress.advance();
    });
    return scene::VoxelGrid(chunks);
}

} // namespace

scene::Snapshot load_minecraft(const std::filesystem::path& file, const LoadOptions& options) {
    Inventory inventory(options);
    const nbt::Document document(file);
    const std::vector<Region> regions = minecraft::regions_of(document.root());
    scene::Snapshot snapshot;
    Progress reading(options, "reading blocks", regions.size());
    for (const Region& region : regions) {
        inventory.add(region);
        reading.advance();
    }
    inventory.finish(snapshot.materials);

    snapshot.grids = scene::upright_grid(grid_of(regions, inventory, options),
                                         options.voxel_size.value_or(default_voxel_size));
    for (scene::GridInstance& instance : snapshot.grids) {
        instance.name = file.stem();
    }
    return snapshot;
}

} // namespace luxel::io
