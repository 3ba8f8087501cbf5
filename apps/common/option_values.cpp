#include "option_values.hpp"

#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

namespace luxel::cli {
namespace {

[[noreturn]] void refuse(std::string_view text, std::string_view expected) {
    throw InputError(fmt::format("'{}' is not {}", text, expected));
}

/// Allows what people type and std::from_chars does not: spaces before it, and a plus sign.
template <typename Number> std::optional<Number> to_number(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
    const char* const end = text.data() + text.size();
    Number number{};
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc() || stop != end || !std::isfinite(number)) {
        return std::nullopt;
    }
    return number;
}

std::vector<std::string_view> split_exactly(std::string_view text, char separator,
                                            std::size_t count, std::string_view expected) {
    std::vector<std::string_view> parts = split(text, separator);
    if (parts.size() != count) {
        refuse(text, expected);
    }
    return parts;
}

} // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
        parts.push_back(text.substr(start, text.find(separator, start) - start));
    }
    return parts;
}

std::uint32_t parse_count(std::string_view text, std::uint32_t least, std::uint32_t most) {
    const auto count = to_number<std::uint32_t>(text);
    if (!count || *count < least || *count > most) {
        refuse(text, fmt::format("a whole number from {} to {}", least, most));
    }
    return *count;
}

double parse_number(std::string_view text) {
    const auto number = to_number<double>(text);
    if (!number) {
        refuse(text, text.find(',') == std::string_view::npos ? "a finite number"
                                                              : "one number with a decimal point");
    }
    return *number;
}

double parse_between(std::string_view text, double above, double below) {
    const double number = parse_number(text);
    if (number <= above) {
        refuse(text, fmt::format("more than {:g}", above));
    }
    if (number >= below) {
        refuse(text, fmt::format("less than {:g}", below));
    }
    return number;
}

double parse_amount(std::string_view text, double below) {
    const double number = parse_between(text, -std::numeric_limits<double>::infinity(), below);
    if (number < 0.0) {
        refuse(text, "0 or more");
    }
    return number;
}

float parse_exposure(std::string_view text) {
    return static_cast<float>(parse_between(text, -exposure_limit, exposure_limit));
}

glm::dvec3 parse_point(std::string_view text) {
    const auto parts = split_exactly(text, ',', 3, "three numbers, as x,y,z");
    return {parse_number(parts[0]), parse_number(parts[1]), parse_number(parts[2])};
}

glm::dvec3 parse_direction(std::string_view text) {
    const glm::dvec3 direction = parse_point(text);
    if (direction == glm::dvec3(0.0)) {
        refuse(text, "a direction");
    }
    return direction;
}

glm::uvec2 parse_size(std::string_view text) {
    const auto parts = split_exactly(text, 'x', 2, "a size such as 1280x720");
    return {parse_count(parts[0], 1, max_image_side), parse_count(parts[1], 1, max_image_side)};
}

SkyChoice parse_sky(std::string_view text) {
    if (text == "analytic") {
        return Sky{.model = SkyModel::analytic};
    }
    if (text == "none") {
        return Sky{.model = SkyModel::uniform, .color = glm::vec3(0.0F)};
    }
    std::filesystem::path file(text);
    if (const std::string extension = file.extension();
        extension.size() > 1 && std::isalpha(static_cast<unsigned char>(extension[1])) != 0) {
        return file;
    }
    const auto parts = split_exactly(text, ',', 3, "one of analytic|none|R,G,B|FILE");
    return Sky{.model = SkyModel::uniform,
               .color = {parse_amount(parts[0]), parse_amount(parts[1]), parse_amount(parts[2])}};
}

std::filesystem::path parse_folder(std::string_view text) {
    if (std::error_code ignored; !std::filesystem::is_directory(text, ignored)) {
        refuse(text, "a folder");
    }
    return text;
}

Budget parse_budget(std::string_view text) {
    if (text == "laptop") {
        return {.laptop = true};
    }
    constexpr auto units = std::to_array<Named<double>>({{"B", 1.0},
                                                         {"KB", 1e3},
                                                         {"MB", 1e6},
                                                         {"GB", 1e9},
                                                         {"KIB", 0x1p10},
                                                         {"MIB", 0x1p20},
                                                         {"GIB", 0x1p30}});
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
    const auto unit = std::ranges::find_if(units, [&](const Named<double>& candidate) {
        return std::ranges::equal(text.substr(digits.size()), candidate.name, {},
                                  [](unsigned char letter) { return std::toupper(letter); });
    });
    const double bytes =
        unit == units.end() ? 0.0 : to_number<double>(digits).value_or(0.0) * unit->value;
    if (bytes < 1.0 || bytes > 0x1p63) {
        refuse(text, "laptop or a size such as 512MB");
    }
    return {.bytes = static_cast<std::uint64_t>(bytes)};
}

} // namespace luxel::cli
