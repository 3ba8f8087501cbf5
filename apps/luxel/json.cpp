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

Json describe_row(const TracerSettings& tracer, const std::filesystem::path& shader_folder,
                  bool has_quads) {
    Json json{{"tracer", describe(tracer.tracer)}};
    if (has_quads || traces_quads(tracer.tracer)) {
        json["merge"] = name_of(tracer.merge, merge_names);
        json["region"] = name_of(tracer.region, region_names);
    }
    if (!shader_folder.empty()) {
        json["shader_folder"] = shader_folder;
    }
    return json;
}

Json bytes_held(const MemoryUsage& memory) {
    Json json;
    for (const auto& [category, amount] : memory.categories) {
        json[category] = amount.current;
    }
    return json;
}

Json describe(const BenchRow& row) {
    Json json = describe_row(row.tracer, row.shader_folder, false);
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
                 {"agrees", measured.agrees},
                 {"memory", bytes_held(measured.memory)}});
    return json;
}

Json describe(const PrimaryRow& row) {
    Json json = describe_row(row.tracer, {}, row.primary == Primary::raster);
    json["primary"] = name_of(row.primary, primary_names);
    json.update(row.ms ? Json{{"ms", *row.ms}} : Json{{"refused", row.refusal}});
    return json;
}

Json describe(const Percentiles& ms) {
    return {{"p50", ms.p50}, {"p95", ms.p95}, {"p99", ms.p99}};
}

Json describe(const Sharpness& sharpness) {
    const auto or_null = [](const std::optional<double>& value) {
        return value ? Json(*value) : Json();
    };
    return {{"material_edges", or_null(sharpness.material_edges)},
            {"sun_shadows", or_null(sharpness.sun_shadows)},
            {"contact_shadows", or_null(sharpness.contact_shadows)}};
}

Json describe(const PictureQuality& picture) {
    return {{"bias", picture.bias},
            {"rel_mse", picture.rel_mse},
            {"sharpness", describe(picture.sharpness)},
            {"still_rel_mse", picture.still_rel_mse},
            {"still_sharpness", describe(picture.still_sharpness)},
            {"flicker", picture.flicker},
            {"boiling", picture.boiling}};
}

Json describe(const WalkRow& row) {
    Json json = describe_row(row.tracer, row.shader_folder, false);
    json["reuse"] = name_of(row.reuse, reuse_names);
    if (!row.refusal.empty()) {
        json["refused"] = row.refusal;
        return json;
    }
    json["frames"] = row.frames;
    json["frame_ms"] = describe(row.times.frame);
    json["wall_ms"] = row.times.wall_ms;
    for (const auto& [name, ms] : row.times.passes) {
        json["pass_ms"][name] = describe(ms);
    }
    for (const EditLatency& edit : row.edits) {
        json["edit_ms"][std::to_string(edit.side)] = describe(edit.ms);
    }
    json["memory"] = bytes_held(row.memory);
    if (row.quality) {
        json["reference"] = {{"spp", row.quality->reference_samples},
                             {"rel_mse", row.quality->reference_rel_mse}};
        json["unfiltered_rel_mse"] = row.quality->unfiltered_rel_mse;
        for (const AgeQuality& each : row.quality->ages) {
            json["ages"][std::to_string(each.age)] = {{"filtered", describe(each.filtered)},
                                                      {"accumulated", describe(each.accumulated)}};
        }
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
    return {{"device", device.name},
            {"driver", device.driver},
            {"width", settings.width},
            {"height", settings.height},
            {"spp", samples},
            {"bounces", settings.bounces},
            {"smooth_bounces", settings.smooth_bounces},
            {"seed", settings.seed},
            {"camera", describe(settings.camera)}};
}

} // namespace

std::string json_text(const RenderResult& result) {
    const RenderStats& stats = result.stats;
    Json json = describe_run(result.device, result.settings, stats.samples);
    json["mode"] = name_of(result.settings.mode, mode_names);
    if (result.settings.mode == Mode::realtime) {
        json["spp"] = 1;
        json["frames"] = stats.samples;
    }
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
    json["primaries"] = describe(result.primaries);
    json["walks"] = describe(result.walks);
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
