#include "batch/record.hpp"

#include "batch/camera_matrices.hpp"
#include "batch/digest.hpp"
#include "batch/report.hpp"
#include "names.hpp"

#include <fmt/core.h>
#include <glm/matrix.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <functional>
#include <set>
#include <system_error>
#include <utility>

namespace luxel::cli {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// A member to a line, so that a matrix is not sixteen. Names from files may be in any encoding.
std::string dump(const Json& object) {
    constexpr bool ascii_only = true;
    std::string text;
    for (const auto& member : object.items()) {
        text +=
            fmt::format("{}\n  \"{}\": {}", text.empty() ? "{" : ",", member.key(),
                        member.value().dump(-1, ' ', ascii_only, Json::error_handler_t::replace));
    }
    return text + "\n}\n";
}

Json describe(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

template <typename Matrix> Json rows_of(const Matrix& matrix) {
    Json rows;
    for (int row = 0; row < Matrix::col_type::length(); ++row) {
        rows.push_back({matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]});
    }
    return rows;
}

/// As a job or a scene file would give it.
Json describe(const Camera& camera) {
    const bool is_parallel = camera.projection == Projection::orthographic;
    Json json{{"eye", describe(camera.eye)},
              {"look_at", describe(camera.look_at)},
              {"up", describe(camera.up)},
              {is_parallel ? "height" : "fov",
               is_parallel ? camera.orthographic_height : camera.fov_degrees}};
    if (camera.aperture_radius > 0.0) {
        json["aperture"] = camera.aperture_radius;
        if (camera.focus_distance > 0.0) {
            json["focus"] = camera.focus_distance;
        }
    }
    return json;
}

/// The name of each id in a mask.
Json names_in(const Image& mask, const std::function<std::string(std::uint32_t)>& name_of_id) {
    std::set<std::uint32_t> ids;
    float last = no_id;
    for (const float id : mask.values) {
        if (std::exchange(last, id) != id && id != no_id) {
            ids.insert(static_cast<std::uint32_t>(id));
        }
    }
    // An ordered object would search all its keys for each new one.
    Json::object_t names;
    for (const std::uint32_t id : ids) {
        names.emplace_back(std::to_string(id), name_of_id(id));
    }
    return names;
}

void add_names(Json& json, const Scene& scene, const Picture& picture) {
    for (const ImageLayer& layer : picture.linear.layers) {
        if (layer.name == name_of(Aov::instance, aov_names)) {
            json["instances"] =
                names_in(layer.image, [&](std::uint32_t id) { return scene.instance_name(id); });
        } else if (layer.name == name_of(Aov::material, aov_names)) {
            json["materials"] =
                names_in(layer.image, [&](std::uint32_t id) { return scene.material(id).name; });
        }
    }
}

/// Empty if it cannot be read.
std::string bytes_of(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    std::string bytes(error ? 0 : size, '\0');
    if (!error) {
        std::ifstream(file, std::ios::binary)
            .read(bytes.data(), static_cast<std::streamsize>(size));
    }
    return bytes;
}

std::string checksum_of(std::string_view bytes) {
    Digest digest;
    digest.add(bytes);
    return digest.text();
}

/// Anything but JSON gives a value without members.
Json parse_leniently(const std::string& text) {
    constexpr bool throws = false;
    return Json::parse(text, nullptr, throws);
}

} // namespace

fs::path record_path(const fs::path& picture) {
    return picture.string() + ".json";
}

EncodedFile encode_record(const Shot& shot, const Picture& picture,
                          std::span<const EncodedFile> files) {
    const RenderSettings& settings = shot.setup.settings;
    Json json{{"luxel", LUXEL_VERSION},  {"files", Json::array()},    {"scene", shot.scene_files},
              {"width", settings.width}, {"height", settings.height}, {"spp", shot.samples},
              {"seed", settings.seed}};
    if (!shot.job_file.empty()) {
        json["jobs"] = shot.job_file;
    }
    if (picture.exposure) {
        json["exposure"] = *picture.exposure;
    }
    if (shot.degrees) {
        json["angle"] = *shot.degrees;
    }
    if (shot.frame) {
        json["frame"] = *shot.frame;
    }
    const glm::dmat4 pose = world_from_camera(settings.camera);
    json["camera"] = describe(settings.camera);
    json["world_from_camera"] = rows_of(pose);
    json["camera_from_world"] = rows_of(glm::inverse(pose));
    json["pixel_from_camera"] = rows_of(pixel_from_camera(settings));
    add_names(json, shot.setup.scene, picture);

    std::vector<std::string> replaced = shot.replaced_checksums;
    json["fingerprint"] = shot.fingerprint;
    for (const EncodedFile& file : files) {
        const std::string checksum = checksum_of(file.bytes);
        json["files"].push_back(file.path.filename());
        json["checksums"].push_back(checksum);
        std::erase(replaced, checksum);
    }
    // After a kill, this record may stand beside those.
    if (!replaced.empty()) {
        json["replaced"] = replaced;
    }
    return {record_path(shot.request.file), dump(json)};
}

Standing standing_of(const Shot& shot) {
    const fs::path file = record_path(shot.request.file);
    Json record = parse_leniently(bytes_of(file));
    if (!record.contains("luxel")) {
        return {};
    }
    const bool is_same_picture = record["fingerprint"] == shot.fingerprint;
    // Through the text that a record has, since that replaces what is not UTF-8.
    const Json origin =
        parse_leniently(dump({{"scene", shot.scene_files}, {"jobs", shot.job_file}}));
    if (!is_same_picture &&
        (record["scene"] != origin["scene"] || record.value("jobs", Json("")) != origin["jobs"])) {
        return {};
    }
    Standing standing{.own_files = {file}};
    for (const fs::path& each : picture_paths(shot.request)) {
        const Json checksum = checksum_of(bytes_of(each));
        const auto is_in = [&](const Json& list) {
            return std::find(list.begin(), list.end(), checksum) != list.end();
        };
        if (is_in(record["checksums"]) || is_in(record["replaced"])) {
            standing.own_files.push_back(each);
            standing.checksums.push_back(checksum);
        }
    }
    standing.is_finished = is_same_picture && record["checksums"] == Json(standing.checksums);
    return standing;
}

std::string json_text(const BatchReport& report) {
    Json failures = Json::array();
    for (const BatchReport::Failure& failure : report.failures) {
        failures.push_back({{"item", failure.item}, {"cause", failure.cause}});
    }
    return dump({{"device", report.device},
                 {"rendered", report.rendered},
                 {"skipped", report.skipped},
                 {"failures", failures},
                 {"seconds", report.seconds},
                 {"memory",
                  {{"budget", report.memory.budget},
                   {"peak", report.memory.total.peak},
                   {"held", report.memory.total.current}}}});
}

} // namespace luxel::cli
