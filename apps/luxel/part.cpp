#include "part.hpp"

#include "luxel/error.hpp"
#include "luxel/names.hpp"
#include "option_values.hpp"

#include <fmt/core.h>

namespace luxel::cli {
namespace {

constexpr const char* shard_key = "luxel:shard";
constexpr const char* samples_key = "luxel:spp";
constexpr const char* picture_key = "luxel:picture";
constexpr const char* exposure_key = "luxel:exposure";
constexpr const char* tone_map_key = "luxel:tone_map";
constexpr const char* automatic = "automatic";

} // namespace

ImageAttributes attributes_of(const Part& part) {
    return {{shard_key, fmt::format("{}/{}", part.shard.index, part.shard.count)},
            {samples_key, std::to_string(part.samples)},
            {picture_key, part.picture},
            {exposure_key, part.exposure ? fmt::format("{}", *part.exposure) : automatic},
            {tone_map_key, std::string(name_of(part.tone_map, tone_map_names))}};
}

Part part_from(const ImageAttributes& attributes) {
    const auto text = [&](const char* key) -> const std::string& {
        if (!attributes.contains(key)) {
            throw InputError("it is no part of a picture; `render --shard I/N` makes those");
        }
        return attributes.at(key);
    };
    Part part{.shard = parse_shard(text(shard_key)),
              .samples = parse_count(text(samples_key), 1),
              .picture = text(picture_key),
              .tone_map = parse_name(text(tone_map_key), tone_map_names)};
    if (text(exposure_key) != automatic) {
        part.exposure = parse_exposure(text(exposure_key));
    }
    return part;
}

} // namespace luxel::cli
