#pragma once

#include <string>

namespace luxel::io::minecraft {

/// Today's name for a block of Minecraft 1.12 or earlier, with the properties that change its
/// material. An id that the game never had is named "legacy:ID".
[[nodiscard]] std::string legacy_block_state(int id, int data);

} // namespace luxel::io::minecraft
