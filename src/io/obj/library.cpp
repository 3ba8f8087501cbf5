#include "io/obj/library.hpp"

#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/obj/statements.hpp"

#include <glm/mat3x3.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace luxel::io::obj {
namespace {

bool is_any_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

/// Returns how many of the `following` words belong to it: none unless it is an option.
std::size_t read_option(StoredMap& map, std::string_view option, Words following) {
    const std::size_t most_numbers = is_any_of(option, {"-s", "-o", "-t"})             ? 3
                                     : option == "-mm"                                 ? 2
                                     : is_any_of(option, {"-bm", "-boost", "-texres"}) ? 1
                                                                                       : 0;
    if (most_numbers > 0 && !following.empty()) {
        // Only the first is required. A file's name may start with a number too.
        const Words optional = following.first(std::min(following.size(), most_numbers)).subspan(1);
        const Words numbers(following.begin(), std::ranges::find_if_not(optional, is_number));
        read_numbers(option, numbers, 0,
                     option == "-s"    ? std::span<float>(&map.scale.x, 3)
                     : option == "-o"  ? std::span<float>(&map.offset.x, 3)
                     : option == "-bm" ? std::span<float>(&map.bump_scale, 1)
                                       : std::span<float>());
        return numbers.size();
    }
    if (following.empty() || !is_any_of(option, {"-clamp", "-blendu", "-blendv", "-cc", "-imfchan",
                                                 "-type", "-colorspace"})) {
        return 0;
    }
    if (option == "-clamp") {
        map.clamps = following.front() != "off";
    } else if (option == "-imfchan" && is_any_of(following.front(), {"r", "g", "b", "m"})) {
        map.channel = std::string_view("rgbm").find(following.front());
    }
    return 1;
}

/// Maya puts options after the file's name.
StoredMap read_map(Words words) {
    StoredMap map;
    std::vector<std::string_view> name;
    while (!words.empty()) {
        const std::size_t arguments = read_option(map, words.front(), words.subspan(1));
        if (arguments == 0) {
            name.push_back(words.front());
        }
        words = words.subspan(1 + arguments);
    }
    map.file = file_name(name);
    return map;
}

/// Equal X, Y and Z are grey, since these are reflectances.
glm::vec3 rec709_from_xyz(const glm::vec3& xyz) {
    // A column for each of red, green and blue.
    const glm::mat3 weights(3.2406F, -1.5372F, -0.4986F, -0.9689F, 1.8758F, 0.0415F, 0.0557F,
                            -0.2040F, 1.0570F);
    return (xyz * weights) / (glm::vec3(1.0F) * weights);
}

glm::vec3 read_value(std::string_view written, Words words, bool is_color) {
    const std::string_view form = words.empty() ? "" : words.front();
    const bool is_xyz = is_color && form == "xyz";
    // A halo's coverage is taken as it is head on.
    words = words.subspan(is_xyz || form == "-halo" ? 1 : 0);
    glm::vec3 value(0.0F);
    read_numbers(written, words, is_color && words.size() > 1 ? 3 : 1, {&value.x, 3});
    if (words.size() == 1) {
        return glm::vec3(value.x);
    }
    return is_xyz ? rec709_from_xyz(value) : value;
}

bool is_map(std::string_view keyword) {
    return keyword.starts_with("map_") ||
           is_any_of(keyword, {"norm", "bump", "disp", "decal", "refl"});
}

void read_statement(StoredMaterial& material, std::string_view written, Words words) {
    std::string keyword = lowercase(written);
    keyword = keyword == "kt" ? "tf" : keyword == "map_bump" ? "bump" : keyword;
    const bool is_color = is_any_of(keyword, {"kd", "ks", "ke", "tf"});
    if (is_color && !words.empty() && words.front() == "spectral") {
        material.skipped = std::string(written) + " spectral";
    } else if (is_color || is_any_of(keyword, {"illum", "ns", "ni", "d", "tr", "pr", "pm", "ps",
                                               "pc", "pcr"})) {
        material.values[keyword] = read_value(written, words, is_color);
    } else if (is_any_of(keyword, {"map_kd", "map_d", "map_ks", "map_ke", "map_pr", "map_pm",
                                   "norm", "bump"})) {
        if (StoredMap map = read_map(words); !map.file.empty()) {
            material.maps[keyword] = std::move(map);
        }
        if (material.maps.contains("norm")) {
            material.maps.erase("bump");
        }
    } else if (is_map(keyword) && keyword != "map_ka") {
        material.skipped = written;
    }
}

} // namespace

std::optional<glm::vec3> StoredMaterial::color(std::string_view keyword) const {
    const auto found = values.find(keyword);
    return found == values.end() ? std::nullopt : std::optional(found->second);
}

std::optional<float> StoredMaterial::number(std::string_view keyword) const {
    const std::optional<glm::vec3> value = color(keyword);
    return value ? std::optional(value->x) : std::nullopt;
}

const StoredMap* StoredMaterial::map(std::string_view keyword) const {
    const auto found = maps.find(keyword);
    return found == maps.end() ? nullptr : &found->second;
}

void read_library(const std::filesystem::path& file,
                  const std::function<void(StoredMaterial)>& take) {
    const std::string bytes = read_text(file, max_description_bytes);
    const std::string_view text = text_of(bytes);
    StoredMaterial material;
    for_each_statement(text, text, [&](std::string_view keyword, Words words) {
        if (lowercase(keyword) == "newmtl") {
            take(std::exchange(material, {.name = material_name(words), .library = file}));
        } else {
            read_statement(material, keyword, words);
        }
    });
    take(std::move(material));
}

std::vector<std::string> image_names_in(const std::filesystem::path& library) {
    const std::string bytes = read_text(library, max_description_bytes);
    const std::string_view text = text_of(bytes);
    std::vector<std::string> names;
    for_each_statement(text, text, [&](std::string_view keyword, Words words) {
        try {
            if (is_map(lowercase(keyword))) {
                names.push_back(read_map(words).file);
            }
        } catch (const InputError&) { // NOLINT(*-empty-catch): a skipped map may be malformed.
        }
    });
    return names;
}

} // namespace luxel::io::obj
