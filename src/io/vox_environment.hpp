#pragma once

#include "io/vox_chunks.hpp"
#include "luxel/environment.hpp"

#include <optional>

namespace luxel::io::vox {

/// The sun, sky and ground that files ask for. For each, the first file that speaks is heard.
class Surroundings {
public:
    void add(const File& file);

    [[nodiscard]] glm::vec3 ground_albedo() const;
    /// With daylight and `ground` where no file says otherwise.
    [[nodiscard]] Environment environment(const Ground& ground) const;

private:
    std::optional<Sun> sun_;
    std::optional<Sky> sky_;
    std::optional<glm::vec3> ground_albedo_;
    std::optional<bool> shows_ground_;
};

} // namespace luxel::io::vox
