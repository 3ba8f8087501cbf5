#include "io/scene_file/timeline.hpp"

#include "io/limits.hpp"
#include "io/scene_file/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace luxel::io::scene_file {
namespace {

/// Each key of a motion, and each jump, counts once for every instance of its asset.
constexpr std::uint64_t max_poses = 1U << 24U;

enum class EditType : std::uint8_t { set, fill, erase, paint, place };

constexpr auto edit_type_names = std::to_array<Named<EditType>>({
    {"set", EditType::set},
    {"fill", EditType::fill},
    {"erase", EditType::erase},
    {"paint", EditType::paint},
    {"place", EditType::place},
});

double read_time(const Field& field) {
    return field.at("time").number(not_negative);
}

CameraKey read_camera_key(const Field& field) {
    const Camera camera = read_camera(field, {"time", "cut"});
    return {read_time(field), camera, field.get("cut", &Field::flag).value_or(false)};
}

SunKey read_sun_key(const Field& field) {
    const Sun sun = read_sun(field, {"time"});
    return {read_time(field), sun};
}

PoseKey read_pose_key(const Field& field) {
    field.allow_keys({"time", "translation", "rotation", "scale"});
    const gltf::Trs parts = read_trs(field);
    return {read_time(field), parts.translation, gltf::quaternion(parts.rotation), parts.scale};
}

glm::ivec3 read_cell(const Field& field) {
    const std::vector<double> numbers =
        field.numbers(3, {-scene::max_cell_coordinate, scene::max_cell_coordinate});
    const glm::dvec3 cell{numbers[0], numbers[1], numbers[2]};
    if (glm::floor(cell) != cell) {
        field.refuse("expected whole numbers");
    }
    return cell;
}

CellBox read_box(const Field& field) {
    const CellBox box{read_cell(field.at("min")), read_cell(field.at("max"))};
    if (box.empty()) {
        field.refuse("max must be above min along each axis");
    }
    return box;
}

std::uint32_t read_material(const Field& field, const Source& asset) {
    const std::string name = read_index_or_name(field);
    const std::vector<scene::Material>& materials = asset.part->materials;
    const auto found =
        std::ranges::find(materials.begin() + 1, materials.end(), name, &scene::Material::name);
    const std::size_t number = found == materials.end() && field.is_number()
                                   ? field.count(not_negative)
                                   : found - materials.begin();
    if (number == no_material || number >= materials.size()) {
        field.refuse(fmt::format("the asset has no material {:?}", name));
    }
    return asset.numbering.material_base + static_cast<std::uint32_t>(number);
}

/// Reads the parts that name assets.
class EventReader {
public:
    EventReader(std::span<const Source> assets, std::size_t grid_count)
        : assets_(assets), finder_(assets), grid_count_(grid_count) {}

    void check_pose_count(const Field& timeline) const {
        std::uint64_t poses = 0;
        for (const std::string_view track : {"edits", "motions"}) {
            for (const Field& item : timeline.list(track, [](const Field& one) { return one; })) {
                const bool is_motion = track == "motions";
                if (!is_motion && item.at("type").choice<edit_type_names>() != EditType::place) {
                    continue;
                }
                item.allow_keys(is_motion ? motion_keys() : keys_of(EditType::place));
                const std::size_t keys = item.list("keys", [](const Field&) { return 0; }).size();
                add_within(poses,
                           std::max<std::size_t>(keys, 1) * read_asset(item).part->instance_count(),
                           max_poses, "poses of instances", item);
            }
        }
    }

    [[nodiscard]] TimedEdit read_edit(const Field& field) const {
        const EditType type = field.at("type").choice<edit_type_names>();
        field.allow_keys(keys_of(type));
        const Source& asset = read_asset(field);
        TimedEdit timed{.time = read_time(field)};
        if (type == EditType::place) {
            const glm::dmat4x3 world_from_asset = read_transform(field);
            for (const Motion& motion : motions_of(asset)) {
                timed.edit.place(motion.instance,
                                 world_from_asset * glm::dmat4(motion.posed_from_instance));
            }
            return timed;
        }
        if (asset.part->grids.empty()) {
            field.refuse("the asset has no voxels");
        }
        const std::uint32_t grid = asset.numbering.instance(0, grid_count_);
        if (type == EditType::set) {
            timed.edit.set(grid, read_cell(field.at("cell")),
                           read_material(field.at("material"), asset));
        } else if (type == EditType::erase) {
            timed.edit.erase(grid, read_box(field));
        } else {
            (timed.edit.*(type == EditType::fill ? &Edit::fill : &Edit::paint))(
                grid, read_box(field), read_material(field.at("material"), asset), Brush::box);
        }
        return timed;
    }

    void add_motions(const Field& field, Timeline::Tracks& tracks) const {
        field.allow_keys(motion_keys());
        const std::vector<PoseKey> keys = field.list("keys", read_pose_key);
        naming(field.path(), [&] { Timeline({.loop = tracks.loop, .motions = {{.keys = keys}}}); });
        for (Motion& motion : motions_of(read_asset(field))) {
            motion.keys = keys;
            tracks.motions.push_back(std::move(motion));
        }
    }

private:
    static std::vector<std::string_view> motion_keys() { return {"asset", "keys"}; }

    static std::vector<std::string_view> keys_of(EditType type) {
        std::vector<std::string_view> keys{"type", "time", "asset"};
        if (type == EditType::place) {
            keys.insert(keys.end(), {"translation", "rotation", "scale", "matrix"});
        } else if (type == EditType::set) {
            keys.insert(keys.end(), {"cell", "material"});
        } else if (type == EditType::erase) {
            keys.insert(keys.end(), {"min", "max"});
        } else {
            keys.insert(keys.end(), {"min", "max", "material"});
        }
        return keys;
    }

    [[nodiscard]] const Source& read_asset(const Field& owner) const {
        return assets_[finder_.index(owner)];
    }

    /// One without keys for each of its instances.
    [[nodiscard]] std::vector<Motion> motions_of(const Source& asset) const {
        std::vector<Motion> motions;
        for (std::uint32_t own = 0; own < asset.part->instance_count(); ++own) {
            motions.push_back(
                {asset.numbering.instance(own, grid_count_), asset.part->transform_of(own)});
        }
        return motions;
    }

    std::span<const Source> assets_;
    AssetFinder finder_;
    std::size_t grid_count_;
};

} // namespace

AssetFinder::AssetFinder(std::span<const Source> assets) : count_(assets.size()) {
    for (const Source& asset : assets) {
        by_name_.emplace(asset.name, by_name_.size());
    }
}

std::size_t AssetFinder::index(const Field& owner) const {
    if (count_ == 1 && !owner.find("asset")) {
        return 0;
    }
    const Field field = owner.at("asset");
    if (field.is_number()) {
        const std::uint32_t number = field.count(not_negative);
        if (number >= count_) {
            field.refuse(fmt::format("there are only {} assets", count_));
        }
        return number;
    }
    const std::string name = field.text();
    if (const std::size_t count = by_name_.count(name); count != 1) {
        field.refuse(fmt::format("{} assets have the name {:?}", count, name));
    }
    return by_name_.find(name)->second;
}

Timeline read_timeline(const Field& field, std::span<const Source> assets, std::size_t grid_count) {
    field.allow_keys({"frame_rate", "loop", "camera", "sun", "edits", "motions"});
    const EventReader reader(assets, grid_count);
    reader.check_pose_count(field);
    Timeline::Tracks tracks{
        .loop = field.get("loop", &Field::number, not_negative).value_or(0.0),
        .camera = field.list("camera", read_camera_key),
        .sun = field.list("sun", read_sun_key),
        .edits = field.list("edits", [&](const Field& edit) { return reader.read_edit(edit); })};
    tracks.frame_rate =
        field.get("frame_rate", &Field::number, not_negative).value_or(tracks.frame_rate);
    for (const Field& motion : field.get("motions", &Field::items).value_or(std::vector<Field>())) {
        reader.add_motions(motion, tracks);
    }
    return naming(field.path(), [&] { return Timeline(std::move(tracks)); });
}

} // namespace luxel::io::scene_file
