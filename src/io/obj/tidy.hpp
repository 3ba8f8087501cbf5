#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

/// tinyobjloader reads a bad number as 0, cuts names at a blank, and knows no byte order mark,
/// continued line or comment after a face. These rewrite a file so that it is read right, or throw
/// an InputError that names the line.
namespace luxel::io::obj {

struct TidyObj {
    /// The argument of `usemtl` and of `mtllib` is percent-encoded.
    std::string text;
    /// Of each face, since tinyobjloader counts them in a byte.
    std::vector<std::uint32_t> corner_counts;
    /// Every name after `usemtl`.
    std::set<std::string> material_names;
    bool has_points_or_lines = false;
};

/// Every index in the result is in range.
[[nodiscard]] TidyObj tidy_obj(std::string_view text);

/// The argument of `newmtl` is percent-encoded. Each statement is followed by one whose keyword is
/// `given_mark` and its own, by which a value can be told from tinyobjloader's default.
[[nodiscard]] std::string tidy_mtl(std::string_view text);

inline constexpr std::string_view given_mark = "given:";

} // namespace luxel::io::obj
