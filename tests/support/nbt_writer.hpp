#pragma once

#include <glm/vec3.hpp>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// The bytes of named NBT tags and of schematics. Nothing is checked, so they can be broken ones.
namespace luxel::testing::nbt {

[[nodiscard]] std::string integer(std::string_view name, int value);
[[nodiscard]] std::string bytes(std::string_view name, const std::string& values);
[[nodiscard]] std::string compound(std::string_view name, const std::string& members);
/// Of compounds: each item is its members and a zero.
[[nodiscard]] std::string list(std::string_view name, std::size_t count, const std::string& items);

/// Width, Height and Length.
[[nodiscard]] std::string sides(const glm::ivec3& size);
[[nodiscard]] std::string sponge(int version, const glm::ivec3& size,
                                 const std::map<int, std::string>& palette,
                                 const std::vector<int>& indices);
[[nodiscard]] std::string region(std::string_view name, const glm::ivec3& position,
                                 const glm::ivec3& size, const std::vector<std::string>& palette,
                                 const std::vector<int>& indices);
[[nodiscard]] std::string litematic(const std::string& regions);

[[nodiscard]] std::string gzip(std::string_view plain);

} // namespace luxel::testing::nbt
