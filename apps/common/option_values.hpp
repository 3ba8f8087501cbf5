#pragma once

#include "luxel/error.hpp"
#include "names.hpp"
#include "render_options.hpp"

#include <fmt/core.h>
#include <glm/vec2.hpp>

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

/// Options' values from text. A bad one throws an InputError, to which the caller adds the option's
/// name. No number may be NaN or infinite.
namespace luxel::cli {

[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// From `least` to `most`, both included.
[[nodiscard]] std::uint32_t parse_count(std::string_view text, std::uint32_t least = 0,
                                        std::uint32_t most = UINT32_MAX);
[[nodiscard]] double parse_number(std::string_view text);
/// Between two bounds, both excluded.
[[nodiscard]] double parse_between(std::string_view text, double above,
                                   double below = std::numeric_limits<double>::infinity());
/// At least 0, and less than `below`.
[[nodiscard]] double parse_amount(std::string_view text,
                                  double below = std::numeric_limits<float>::max());

/// In EV.
[[nodiscard]] float parse_exposure(std::string_view text);

/// x,y,z
[[nodiscard]] glm::dvec3 parse_point(std::string_view text);
/// x,y,z, not all zero.
[[nodiscard]] glm::dvec3 parse_direction(std::string_view text);
/// WxH
[[nodiscard]] glm::uvec2 parse_size(std::string_view text);
/// analytic, none, R,G,B, or the name of a file, which has an extension of letters.
[[nodiscard]] SkyChoice parse_sky(std::string_view text);
/// One that exists.
[[nodiscard]] std::filesystem::path parse_folder(std::string_view text);
/// laptop, or a size such as 512MB or 1.5GiB.
[[nodiscard]] Budget parse_budget(std::string_view text);

} // namespace luxel::cli
