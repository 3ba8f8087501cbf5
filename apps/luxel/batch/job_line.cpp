#include "batch/job_line.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace luxel::cli {
namespace {

using Json = nlohmann::json;

Json parse_object(std::string_view line) {
    const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
        constexpr int deepest = 8;
        if (depth > deepest) {
            throw InputError("the JSON is nested too deeply");
        }
        return true;
    };
    try {
        Json json = Json::parse(line, limit_depth);
        if (!json.is_object()) {
            throw InputError("a job must be a JSON object on one line");
        }
        return json;
    } catch (const Json::exception& error) {
        // It begins with the library's own code for the error.
        const std::string_view message = error.what();
        throw InputError(fmt::format("{}; each line must be one JSON object",
                                     message.substr(message.find(' ') + 1)));
    }
}

/// As it would be typed.
std::string text_of(const Json& value, std::string_view separator = ",") {
    if (value.is_array()) {
        std::string text;
        for (const Json& item : value) {
            text.append(text.empty() ? "" : separator).append(text_of(item));
        }
        return text;
    }
    if (value.is_boolean()) {
        return value.get<bool>() ? "on" : "off";
    }
    // Without a point where it is whole: many programs write 64 as 64.0.
    if (value.is_number_float()) {
        return fmt::format("{}", value.get<double>());
    }
    std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    if (text.find('\0') != std::string::npos) {
        throw InputError("a text holds a null character");
    }
    return text;
}

/// A key is an option's name, so that the two cannot drift apart. Objects spell some as scene files
/// do.
std::string option_name(std::string key) {
    static const std::map<std::string, std::string> spellings{{"gltf_scene", "scene"},
                                                              {"camera.eye", "eye"},
                                                              {"camera.look_at", "look_at"},
                                                              {"camera.up", "up"},
                                                              {"camera.projection", "projection"},
                                                              {"camera.fov", "fov"},
                                                              {"camera.height", "view_height"},
                                                              {"camera.aperture", "aperture"},
                                                              {"camera.focus", "focus"},
                                                              {"sun.direction", "sun"},
                                                              {"sky.file", "sky"}};
    if (spellings.contains(key)) {
        key = spellings.at(key);
    }
    std::ranges::replace_if(key, [](char letter) { return letter == '_' || letter == '.'; }, '-');
    return "--" + key;
}

class LineReader {
public:
    explicit LineReader(BatchJob& job) : job_(&job) { add_job_options(options_, job); }

    void read(const std::string& key, const Json& value) {
        if (value.is_null() || key == "comment" || (key == "aov" && value.empty())) {
            return;
        }
        if (key == "scene") {
            read_files(value);
        } else if (key == "output") {
            read_output(value);
        } else if (key == "lights" && value.is_array()) {
            job_->lights = value.dump();
            job_->scene_key += job_->lights;
        } else if (value.is_object()) {
            for (const auto& member : value.items()) {
                read(key == "lights" ? member.key() : key + "." + member.key(), member.value());
            }
        } else {
            give(key, text_of(value, key == "size" ? "x" : ","));
        }
    }

private:
    static std::filesystem::path name_in(const Json& value, std::string_view key) {
        if (!value.is_string() || text_of(value).empty()) {
            throw InputError(fmt::format("{}: {} is not the name of a file", key, value.dump()));
        }
        return text_of(value);
    }

    void read_output(const Json& value) {
        const std::filesystem::path name = name_in(value, "output");
        const std::filesystem::path folder = std::exchange(job_->output, name);
        if (!is_folder(folder)) {
            return;
        }
        if (name.is_absolute() || *name.lexically_normal().begin() == "..") {
            throw InputError(
                fmt::format("output: {} lies outside {}", value.dump(), folder.string()));
        }
        job_->output =
            is_folder(folder / name) ? folder / name : as_literal(folder.native()) / name;
    }

    void read_files(const Json& value) {
        std::vector<std::filesystem::path>& files = job_->options.scene.files;
        files.clear();
        for (const Json& file : value.is_array() ? value : Json::array({value})) {
            files.push_back(name_in(file, "scene"));
        }
        job_->scene_key += value.dump();
    }

    void give(const std::string& key, const std::string& text) {
        const auto option = std::ranges::find(options_, option_name(key), &Option::name);
        if (option == options_.end()) {
            throw InputError(
                fmt::format("{}: unknown key; `luxel batch --help` lists the options", key));
        }
        option->give(text);
        if (option->heading == "Scene") {
            job_->scene_key += fmt::format("{}={};", key, text);
        }
    }

    BatchJob* job_;
    OptionList options_;
};

} // namespace

BatchJob with_job_line(BatchJob job, std::string_view line) {
    const Json json = parse_object(line);
    LineReader reader(job);
    for (const auto& member : json.items()) {
        reader.read(member.key(), member.value());
    }
    return job;
}

} // namespace luxel::cli
