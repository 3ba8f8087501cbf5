#pragma once

#include <glm/vec3.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace luxel::io::obj {

/// A statement such as `map_Kd -s 2 2 wood.png`.
struct StoredMap {
    std::string file;
    /// These two are for a V that runs upwards.
    glm::vec3 scale{1.0F};
    glm::vec3 offset{0.0F};
    float bump_scale = 1.0F;
    bool clamps = false;
    /// For a map of one number: red, green, blue or alpha, from 0.
    std::optional<std::size_t> channel;
};

/// What an MTL file says of a material. Keywords are in lower case.
struct StoredMaterial {
    [[nodiscard]] std::optional<glm::vec3> color(std::string_view keyword) const;
    [[nodiscard]] std::optional<float> number(std::string_view keyword) const;
    [[nodiscard]] const StoredMap* map(std::string_view keyword) const;

    std::string name;
    std::filesystem::path library;
    /// A lone number is there three times.
    std::map<std::string, glm::vec3, std::less<>> values;
    /// Only those that are shown. A bump map goes by `bump`.
    std::map<std::string, StoredMap, std::less<>> maps;
    /// The start of a statement that would change the picture but is not read, if there is one.
    std::string skipped;
};

/// Gives `take` each material of an MTL file. Throws an InputError that names the line.
void read_library(const std::filesystem::path& file,
                  const std::function<void(StoredMaterial)>& take);

/// Those of every map in an MTL file, shown or not.
[[nodiscard]] std::vector<std::string> image_names_in(const std::filesystem::path& library);

} // namespace luxel::io::obj
