#pragma once

#include "luxel/image_file.hpp"
#include "luxel/settings.hpp"
#include "shard.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace luxel::cli {

/// What the EXR of a share of a picture's samples says about itself.
struct Part {
    Shard shard;
    /// Of all the parts together.
    std::uint32_t samples = 0;
    /// The fingerprint of the scene and the settings.
    std::string picture;
    /// For a merged PNG.
    std::optional<float> exposure;
    ToneMap tone_map = DisplaySettings().tone_map;
};

[[nodiscard]] ImageAttributes attributes_of(const Part& part);
/// Throws an InputError if they are not a part's.
[[nodiscard]] Part part_from(const ImageAttributes& attributes);

} // namespace luxel::cli
