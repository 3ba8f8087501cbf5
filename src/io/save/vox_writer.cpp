#include "io/save/vox_writer.hpp"

#include "io/vox/placement.hpp"
#include "scene/bricks.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <limits>
#include <map>
#include <span>
#include <type_traits>

namespace luxel::io::save {
namespace {

using scene::brick_shift;
using scene::brick_side;

constexpr int model_shift = 8;
constexpr int model_side = 1 << model_shift;
/// At four bytes each. A file states its size in 31 bits.
constexpr std::uint64_t most_voxels = 500'000'000;
constexpr int furthest_cell = scene::max_cell_coordinate - (2 * model_side);

/// Boxes of at most 256 on a side around the filled cells. Several lie on the lattice of bricks,
/// so that reading them touches no more bricks than the grid has.
std::vector<CellBox> model_boxes(const scene::VoxelGrid& grid) {
    if (glm::all(glm::lessThanEqual(grid.bounds().size(), glm::ivec3(model_side)))) {
        return {grid.bounds()};
    }
    const glm::ivec3 origin = (grid.bounds().min >> brick_shift) * brick_side;
    std::map<std::array<int, 3>, CellBox> by_place;
    scene::for_each_brick(
        grid, grid.bounds(), [&](const scene::Brick& /*brick*/, const CellBox& cells) {
            const glm::ivec3 corner = (cells.min >> brick_shift) * brick_side;
            const glm::ivec3 place = (corner - origin) >> model_shift;
            by_place[{place.x, place.y, place.z}].include({corner, corner + brick_side});
        });
    std::vector<CellBox> boxes;
    boxes.reserve(by_place.size());
    for (const auto& [place, box] : by_place) {
        boxes.push_back(box);
    }
    return boxes;
}

/// Appends values as a .vox file stores them.
class Writer {
public:
    template <typename... Values> Writer& chunk(std::string_view id, const Values&... values) {
        Writer content;
        (content.put(values), ...);
        bytes += id;
        put(static_cast<std::int32_t>(content.bytes.size()));
        put(0);
        bytes += content.bytes;
        return *this;
    }

    template <typename Value> void put(const Value& value) {
        static_assert(std::is_trivially_copyable_v<Value>);
        put_all(std::span(&value, 1));
    }
    template <typename Value> void put(const std::vector<Value>& values) {
        put(static_cast<std::int32_t>(values.size()));
        put_all(std::span(values));
    }
    void put(const std::string& text) {
        put(static_cast<std::int32_t>(text.size()));
        bytes += text;
    }
    void put(const vox::Dict& dict) {
        put(static_cast<std::int32_t>(dict.entries().size()));
        for (const auto& [key, value] : dict.entries()) {
            put(key);
            put(value);
        }
    }

    std::string bytes;

private:
    template <typename Value> void put_all(std::span<const Value> values) {
        // NOLINTNEXTLINE(*-reinterpret-cast)
        bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    }
};

/// A model in the file's Z-up space, where the cell (x, y, z) is (x, -z - 1, y).
struct PlacedModel {
    glm::ivec3 translation{0};
    /// Its SIZE and XYZI chunks; none if it has no voxels.
    std::string chunks;
};

PlacedModel encode_model(const scene::VoxelGrid& grid, const CellBox& box,
                         std::span<const std::uint8_t> colors) {
    std::vector<vox::Voxel> voxels;
    scene::for_each_brick(grid, box, [&](const scene::Brick& brick, const CellBox& cells) {
        scene::for_each_cell(cells, [&](const glm::ivec3& cell) {
            if (const std::uint8_t color = colors[brick.at(cell)]; color != 0) {
                voxels.push_back(
                    {{cell.x - box.min.x, box.max.z - 1 - cell.z, cell.y - box.min.y}, color});
            }
        });
    });
    const glm::ivec3 size{box.size().x, box.size().z, box.size().y};
    Writer writer;
    if (!voxels.empty()) {
        writer.chunk("SIZE", size).chunk("XYZI", voxels);
    }
    return {glm::ivec3(box.min.x, -box.max.z, box.min.y) + (size / 2), std::move(writer.bytes)};
}

/// A root, a group, and a transform and a shape for each model, as MagicaVoxel expects.
void write_graph(Writer& writer, std::span<const PlacedModel> models) {
    constexpr std::int32_t none = -1;
    const vox::Dict plain;
    std::vector<std::int32_t> children(models.size());
    std::ranges::generate(children, [id = 0]() mutable { return id += 2; });
    writer.chunk("nTRN", 0, plain, 1, none, none, 1, plain).chunk("nGRP", 1, plain, children);
    for (std::int32_t model = 0; model < std::ssize(models); ++model) {
        const std::int32_t id = children[model];
        const glm::ivec3& place = models[model].translation;
        vox::Dict frame;
        frame.set("_t", fmt::format("{} {} {}", place.x, place.y, place.z));
        writer.chunk("nTRN", id, plain, id + 1, none, 0, 1, frame)
            .chunk("nSHP", id + 1, plain, 1, model, plain);
    }
    writer.chunk("LAYR", 0, plain, none);
}

void write_palette(Writer& writer, std::span<const Palette::Entry> entries) {
    std::array<glm::u8vec4, vox::color_count + 1> colors{};
    std::ranges::transform(entries, colors.begin(), &Palette::Entry::color);
    writer.chunk("RGBA", colors);
    for (std::int32_t index = 0; index < std::ssize(entries); ++index) {
        if (!entries[index].settings.entries().empty()) {
            writer.chunk("MATL", index + 1, entries[index].settings);
        }
    }
}

} // namespace

GridSurvey::GridSurvey(const scene::VoxelGrid& grid) {
    std::vector<std::uint8_t> is_held(std::numeric_limits<scene::MaterialId>::max() + 1);
    std::uint64_t voxels = 0;
    for (const auto& [key, inventory] : grid.inventories()) {
        for (const scene::Stock& stock : inventory) {
            is_held[stock.material] = 1;
            voxels += stock.cells;
        }
    }
    std::uint64_t bricks = 0;
    scene::for_each_brick(grid, grid.bounds(), [&](const auto&... /*brick*/) { ++bricks; });
    for (std::size_t value = 1; value < is_held.size(); ++value) {
        if (is_held[value] != 0) {
            values.push_back(static_cast<scene::MaterialId>(value));
        }
    }

    if (voxels > most_voxels) {
        obstacles.push_back(
            fmt::format("a grid has {} voxels, and .vox holds {}", voxels, most_voxels));
    } else if (bricks > vox::allowed_bricks(voxels) || grid.chunks().size() > vox::max_chunks) {
        obstacles.emplace_back("a grid's voxels are scattered too thinly to be read from .vox");
    }
    if (grid.bounds().within({glm::ivec3(-furthest_cell), glm::ivec3(furthest_cell)}) !=
        grid.bounds()) {
        obstacles.push_back(
            fmt::format("a grid has cells further than {} from its origin", furthest_cell));
    }
}

std::string encode_vox(const scene::VoxelGrid& grid, const Palette& palette, std::size_t index,
                       const vox::File* original) {
    const std::size_t slots_before = index * vox::color_count;
    std::vector<std::uint8_t> colors(palette.slots.size());
    std::ranges::transform(palette.slots, colors.begin(), [&](std::size_t slot) {
        const bool is_here = slot > slots_before && slot <= slots_before + vox::color_count;
        return static_cast<std::uint8_t>(is_here ? slot - slots_before : 0);
    });
    const std::vector<CellBox> boxes = model_boxes(grid);
    std::vector<PlacedModel> models(boxes.size());
    tbb::parallel_for(std::size_t{0}, boxes.size(), [&](std::size_t model) {
        models[model] = encode_model(grid, boxes[model], colors);
    });
    std::erase_if(models, [](const PlacedModel& model) { return model.chunks.empty(); });
    if (models.empty()) {
        models.push_back({.chunks = Writer().chunk("SIZE", glm::ivec3(1)).chunk("XYZI", 0).bytes});
    }

    Writer rest;
    write_graph(rest, models);
    write_palette(rest, std::span(palette.entries).subspan(slots_before, vox::color_count));
    if (original != nullptr) {
        for (const vox::Dict& settings : original->render_settings) {
            rest.chunk("rOBJ", settings);
        }
        for (const auto& [slot, camera] : original->cameras) {
            rest.chunk("rCAM", slot, camera);
        }
    }

    std::size_t size = rest.bytes.size();
    for (const PlacedModel& model : models) {
        size += model.chunks.size();
    }
    Writer file{"VOX "};
    file.put(150);
    file.bytes += "MAIN";
    file.put(std::array{0, static_cast<std::int32_t>(size)});
    file.bytes.reserve(file.bytes.size() + size);
    for (PlacedModel& model : models) {
        file.bytes += std::exchange(model.chunks, {});
    }
    file.bytes += rest.bytes;
    return std::move(file.bytes);
}

} // namespace luxel::io::save
