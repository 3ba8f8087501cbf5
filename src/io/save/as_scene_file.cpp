#include "io/save/assets.hpp"
#include "io/save/draft.hpp"
#include "io/save/json_text.hpp"
#include "io/scene_file/choices.hpp"
#include "io/scene_file/description.hpp"
#include "io/scene_file/timeline.hpp"
#include "luxel/image_file.hpp"

#include <fmt/core.h>
#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <map>
#include <system_error>
#include <type_traits>

namespace luxel::io::save {
namespace {

namespace fs = std::filesystem;

Json json_of(const Camera& camera) {
    const Camera usual;
    Json json = Json::object();
    put_unless(json, "name", camera.name, usual.name);
    json["eye"] = plain(camera.eye);
    json["look_at"] = plain(camera.look_at);
    put_unless(json, "up", camera.up, usual.up);
    if (camera.projection == Projection::orthographic) {
        json["height"] = camera.orthographic_height;
    } else {
        json["fov"] = camera.fov_degrees;
    }
    put_unless(json, "aperture", camera.aperture_radius, 0.0);
    put_unless(json, "focus", camera.focus_distance, 0.0);
    return json;
}

Json json_of(const PunctualLight& light) {
    using Kind = PunctualLight::Kind;
    Json json{{"type", name_of(light.kind, scene_file::light_kind_names)}};
    if (light.kind != Kind::directional) {
        json["position"] = plain(light.position);
        put_unless(json, "range", light.range, 0.0);
    }
    if (light.kind != Kind::point) {
        json["direction"] = plain(light.direction);
    }
    const double peak = std::max({light.intensity.r, light.intensity.g, light.intensity.b});
    json["intensity"] = peak;
    if (peak > 0.0) {
        put_unless(json, "color", glm::dvec3(light.intensity) / peak, glm::dvec3(1.0));
    }
    if (light.kind == Kind::spot) {
        json["inner_angle"] = glm::degrees(light.inner_angle);
        json["outer_angle"] = glm::degrees(light.outer_angle);
    }
    return json;
}

Json json_of(const RenderChoices& choices) {
    Json json = Json::object();
    scene_file::for_each_choice(
        choices, [&](const char* key, const auto& value, const auto& names) {
            if (!value) {
                return;
            }
            if constexpr (std::is_enum_v<std::remove_cvref_t<decltype(*value)>>) {
                json[key] = name_of(*value, names);
            } else {
                json[key] = plain(*value);
            }
        });
    return json;
}

Json matrix_of(const glm::dmat4x3& transform) {
    Json numbers = Json::array();
    for (int column = 0; column < 4; ++column) {
        const glm::dvec3& axis = transform[column];
        numbers.insert(numbers.end(), {axis.x, axis.y, axis.z, column == 3 ? 1.0 : 0.0});
    }
    return numbers;
}

Json changed_properties(const SavedAsset::MaterialChange& change) {
    Json json = Json::object();
    for (const scene_file::MaterialProperty& property : scene_file::material_properties()) {
        const auto put = [&](auto member) {
            const auto& value = change.wanted->*member;
            if (value == change.as_read.*member) {
                return;
            }
            if constexpr (std::is_enum_v<std::remove_cvref_t<decltype(value)>>) {
                json[property.key] = name_of(value, scene_file::alpha_mode_names);
            } else {
                json[property.key] = plain(value);
            }
        };
        std::visit(put, property.member);
    }
    return json;
}

/// By name, which outlasts a change to the asset's file, unless names repeat or change.
Json materials_of(const SavedAsset& asset) {
    std::map<std::string_view, int> namesakes;
    for (const SavedAsset::MaterialChange& change : asset.materials) {
        ++namesakes[change.as_read.name];
    }
    bool names_suffice = asset.files.size() <= 1;
    Json by_name = Json::object();
    Json by_number = Json::array();
    for (const SavedAsset::MaterialChange& change : asset.materials) {
        const std::string& name = change.as_read.name;
        const Json properties = changed_properties(change);
        Json item{{"number", change.number}};
        put_unless(item, "name", change.wanted->name, name);
        item.update(properties);
        if (item.size() > 1) {
            names_suffice &= name == change.wanted->name && namesakes[name] == 1 && is_utf8(name);
            by_number.push_back(std::move(item));
        }
        if (names_suffice && !properties.empty()) {
            by_name[name] = properties;
        }
    }
    return names_suffice ? by_name : by_number;
}

class SceneWriter {
public:
    SceneWriter(const scene::Snapshot& world, const fs::path& file)
        : world_(&world), file_(file), draft_{.plan = {.files = {file}}, .encoders = {nullptr}},
          assets_(saved_assets(world, file, draft_)) {}

    [[nodiscard]] Draft build(const SaveOptions& options) && {
        Json json{{"version", scene_file::newest_version}};
        for (const SavedAsset& asset : assets_) {
            json["assets"].push_back(json_of_asset(asset));
        }
        for (const PunctualLight& light :
             world_->provenance ? world_->provenance->lights : world_->lights) {
            json["lights"].push_back(json_of(light));
        }
        put_environment(json, options.environment.value_or(world_->environment));
        put_cameras(json, options.cameras.value_or(world_->cameras),
                    options.view ? options.view : world_->opening_camera);
        put_if_any(json, "render", json_of(options.choices.value_or(world_->choices)));
        if (world_->provenance && world_->provenance->timeline) {
            json["timeline"] = timeline(*world_->provenance);
        }

        const std::string text = text_of(json) + "\n";
        try {
            std::ignore = scene_file::parse_description(text);
        } catch (const InputError& error) {
            draft_.plan.obstacles.push_back(
                fmt::format("a scene file cannot hold one of its values: {}", error.what()));
        }
        draft_.encoders.front() = [text] { return std::string(text); };
        return std::move(draft_);
    }

private:
    /// From the scene file's folder where that is near, so that the two can be moved together.
    std::string spelt(const fs::path& file) {
        const auto real_folder = [](const fs::path& path) {
            std::error_code unreadable;
            const fs::path folder = fs::absolute(path).parent_path();
            const fs::path real = fs::weakly_canonical(folder, unreadable);
            return unreadable ? folder : real;
        };
        const fs::path absolute = real_folder(file) / file.filename();
        const std::string relative = absolute.lexically_relative(real_folder(file_));
        std::string path = relative.starts_with("../../") ? absolute.string() : relative;
        if (!is_utf8(path)) {
            draft_.plan.obstacles.push_back(
                fmt::format("the path {} is not UTF-8", in_quotes(path)));
        }
        return path;
    }

    Json json_of_asset(const SavedAsset& asset) {
        Json json = Json::object();
        if (asset.built_in) {
            json["built_in"] = name_of(*asset.built_in, scene_file::built_in_names);
        } else if (asset.files.size() == 1) {
            json["file"] = spelt(asset.files.front());
        } else {
            for (const fs::path& file : asset.files) {
                json["file"].push_back(spelt(file));
            }
        }
        if (!asset.changes.empty()) {
            json["changes"] = spelt(asset.changes);
        }
        put_unless(json, "name", asset.name, std::string());
        put_if_set(json, "voxel_size", asset.options.voxel_size);
        if (asset.built_in == BuiltIn::terrain) {
            put_if_set(json, "side", asset.options.terrain_side);
        }
        put_if_set(json, "frame", asset.options.frame);
        put_if_set(json, "time", asset.options.time);
        put_unless(json, "scene", asset.options.gltf_scene, std::string());
        if (!asset.options.block_table.empty()) {
            json["blocks"] = spelt(asset.options.block_table);
        }
        if (glm::dmat3(asset.world_from_asset) == glm::dmat3(1.0)) {
            put_unless(json, "translation", asset.world_from_asset[3], glm::dvec3(0.0));
        } else {
            json["matrix"] = matrix_of(asset.world_from_asset);
        }
        put_unless(json, "cameras", !asset.brings_cameras, true);
        for (const auto& [instance, transform] : asset.moves) {
            json["instances"].push_back({{"index", instance}, {"matrix", matrix_of(transform)}});
        }
        put_if_any(json, "materials", materials_of(asset));
        return json;
    }

    fs::path sky_file(const std::shared_ptr<const Image>& image) {
        const Provenance* known = world_->provenance.get();
        if (known != nullptr && known->sky_file && known->sky_image == image &&
            is_lasting(*known->sky_file)) {
            return known->sky_file->path;
        }
        draft_.add(side_file(file_, "sky.exr"),
                   [image] { return encode_exr(std::array{ImageLayer{.image = *image}}); });
        return draft_.plan.files.back();
    }

    void put_environment(Json& json, const Environment& environment) {
        const auto& [sun, sky, ground] = environment;
        validate(RenderSettings{.environment = environment});
        json["sun"] = sun ? Json{{"direction", plain(sun->direction)},
                                 {"irradiance", plain(sun->irradiance)},
                                 {"radius", sun->radius_degrees}}
                          : Json("none");
        json["sky"] = sky.model == SkyModel::uniform ? plain(sky.color)
                                                     : Json{{"intensity", plain(sky.color)}};
        if (sky.model == SkyModel::image) {
            json["sky"]["file"] = spelt(sky_file(sky.image));
            put_unless(json["sky"], "rotation", sky.rotation_degrees, 0.0);
        }
        json["ground"] = ground
                             ? Json{{"height", ground->height}, {"albedo", plain(ground->albedo)}}
                             : Json(false);
    }

    static void put_cameras(Json& json, const std::vector<Camera>& cameras,
                            const std::optional<Camera>& view) {
        for (const Camera& camera : cameras) {
            json["cameras"].push_back(json_of(camera));
        }
        if (cameras.empty() || view != cameras.front()) {
            json["view"] = view ? json_of(*view) : Json("framed");
        }
    }

    /// In its author's words, except where assets and materials have other numbers now.
    [[nodiscard]] Json timeline(const Provenance& provenance) const {
        const scene_file::AssetFinder finder(
            std::span(provenance.sources)
                .subspan(provenance.first_timeline_source, provenance.timeline_sources));
        std::map<std::string_view, std::size_t> namesakes;
        for (const SavedAsset& asset : assets_) {
            ++namesakes[asset.name];
        }
        const auto renumber = [&](const scene_file::Field& field, Json& item) -> const SavedAsset& {
            const std::size_t index = provenance.first_timeline_source + finder.index(field);
            const std::string& name = assets_[index].name;
            const bool is_unique = namesakes[name] == 1;
            item["asset"] = is_unique && !name.empty() && is_utf8(name) ? Json(name) : Json(index);
            return assets_[index];
        };
        const scene_file::Field& field = provenance.timeline.value();
        Json json = Json::parse(field.json_text());
        for (const char* track : {"edits", "motions"}) {
            const std::vector<scene_file::Field> items =
                field.list(track, [](const auto& item) { return item; });
            for (std::size_t index = 0; index < items.size(); ++index) {
                Json& item = json[track][index];
                const SavedAsset& asset = renumber(items[index], item);
                if (item.contains("material") && !asset.slots.empty()) {
                    const Edit::Stroke& stroke =
                        world_->timeline->tracks().edits[index].edit.strokes.front();
                    item["material"] =
                        asset.slots[stroke.material - world_->grids[stroke.instance].material_base];
                }
            }
        }
        return json;
    }

    const scene::Snapshot* world_;
    fs::path file_;
    Draft draft_;
    std::vector<SavedAsset> assets_;
};

} // namespace

Draft draft_scene_file(const scene::Snapshot& world, const fs::path& file,
                       const SaveOptions& options) {
    return SceneWriter(world, file).build(options);
}

} // namespace luxel::io::save
