#include "json.hpp"

#include "names.hpp"

#include <nlohmann/json.hpp>

namespace luxel::cli {
namespace {

using Json = nlohmann::ordered_json;

/// Names from files may be in any encoding, and may hold control characters.
std::string dump(const Json& json) {
    constexpr int indent = 2;
    constexpr bool ascii_only = true;
    return json.dump(indent, ' ', ascii_only, Json::error_handler_t::replace) + '\n';
}

Json describe(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

Json describe(Tracer tracer) {
    return name_of(tracer, tracer_names);
}

Json describe(const Camera& camera) {
    Json json{{"name", camera.name},
              {"eye", describe(camera.eye)},
              {"look_at", describe(camera.look_at)},
              {"projection", name_of(camera.projection, projection_names)}};
    if (camera.projection == Projection::perspective) {
        json["fov"] = camera.fov_degrees;
    } else {
        json["height"] = camera.orthographic_height;
    }
    if (camera.aperture_radius > 0.0) {
        json["aperture"] = camera.aperture_radius;
        json["focus"] = camera.focus_distance;
    }
    return json;
}

Json describe(const Sun& sun) {
    return {{"direction", describe(sun.direction)},
            {"irradiance", describe(sun.irradiance)},
            {"radius", sun.radius_degrees}};
}

Json describe(const MemoryUsage& memory) {
    Json json{{"budget", memory.budget}, {"peak", memory.total.peak}};
    for (const auto& [category, amount] : memory.categories) {
        json[category] = amount.peak;
    }
    return json;
}

Json describe(const BenchRow& row) {
    Json json{{"tracer", describe(row.tracer.tracer)}};
    if (traces_quads(row.tracer.tracer)) {
        json["merge"] = name_of(row.tracer.merge, merge_names);
        json["region"] = name_of(row.tracer.region, region_names);
    }
    if (!row.shader_folder.empty()) {
        json["shader_folder"] = row.shader_folder;
    }
    if (!row.measurement) {
        json["refused"] = row.refusal;
        return json;
    }
    const BenchMeasurement& measured = *row.measurement;
    json.update({{"ms_per_sample", measured.ms_per_sample},
                 {"repeats_ms_per_sample", measured.repeats_ms_per_sample},
                 {"relative_speed", measured.relative_speed},
                 {"gigarays_per_second", measured.gigarays_per_second},
                 {"build_seconds", measured.build_seconds},
                 {"bias", measured.bias},
                 {"differing_surfaces", measured.differing_surfaces},
                 {"agrees", measured.agrees}});
    for (const auto& [category, amount] : measured.memory.categories) {
        json["memory"][category] = amount.current;
    }
    return json;
}

Json describe(const DeviceInfo& device);

template <typename Item> Json describe(const std::vector<Item>& items) {
    Json json = Json::array();
    for (const Item& item : items) {
        json.push_back(describe(item));
    }
    return json;
}

Json describe(const DeviceInfo& device) {
    Json json{{"index", device.index},
              {"name", device.name},
              {"kind", name_of(device.kind, device_kind_names)},
              {"driver", device.driver},
              {"uuid", device.uuid},
              {"tracers", describe(device.tracers)},
              {"budget", device.budget}};
    if (!device.unusable_because.empty()) {
        json["unusable_because"] = device.unusable_because;
    }
    return json;
}

/// The fields with which both reports begin.
Json describe_run(const DeviceInfo& device, const RenderSettings& settings, std::uint32_t samples) {
    return {{"device", device.name},   {"driver", device.driver},
            {"width", settings.width}, {"height", settings.height},
            {"spp", samples},          {"bounces", settings.bounces},
            {"seed", settings.seed},   {"camera", describe(settings.camera)}};
}

} // namespace

std::string json_text(const RenderResult& result) {
    const RenderStats& stats = result.stats;
    Json json = describe_run(result.device, result.settings, stats.samples);
    if (result.exposure) {
        json["exposure"] = *result.exposure;
    }
    json["tracer"] = describe(result.tracer);
    json["rays"] = stats.rays;
    json["seconds"] = {{"load", result.load_seconds},
                       {"compile", stats.compile_seconds},
                       {"build", stats.build_seconds},
                       {"first_sample", result.first_sample_seconds},
                       {"render", result.render_seconds},
                       {"longest_submission", stats.longest_submission_seconds}};
    json["passes"] = stats.pass_seconds;
    json["memory"] = describe(result.memory);
    return dump(json);
}

std::string json_text(const BenchResult& result) {
    Json json = describe_run(result.device, result.settings, result.samples);
    json["files"] = result.files;
    json["budget"] = result.budget;
    json["rows"] = describe(result.rows);
    return dump(json);
}

std::string json_text(const Comparison& comparison) {
    return dump({{"bias", comparison.bias}, {"rel_mse", comparison.rel_mse}});
}

std::string json_text(const Scene& scene) {
    const SceneInfo info = scene.info();
    const std::optional<Sun>& sun = scene.environment().sun;
    const Json bounds{{"min", describe(info.bounds.min)}, {"max", describe(info.bounds.max)}};
    const Json lights{{"sun", sun ? describe(*sun) : Json()},
                      {"emissive_voxels", info.emissive_voxels},
                      {"emissive_triangles", info.emissive_triangles},
                      {"punctual", info.punctual_lights}};
    return dump({{"voxels", info.voxels},
                 {"triangles", info.triangles},
                 {"instances", info.instances},
                 {"bounds", info.bounds.empty() ? Json() : bounds},
                 {"materials", info.materials},
                 {"textures", info.textures},
                 {"lights", lights},
                 {"cameras", describe(scene.cameras())},
                 {"device_bytes", scene.device_bytes()}});
}

std::string json_text(const std::vector<DeviceInfo>& devices) {
    return dump(describe(devices));
}

} // namespace luxel::cli
