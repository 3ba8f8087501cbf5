#pragma once

#include "luxel/settings.hpp"
#include "scene/snapshot.hpp"

#include <cstdint>

// Hashes of all that decides a reference picture. Names, addresses and histories of edits do not.
namespace luxel::render {

[[nodiscard]] std::uint64_t fingerprint(const scene::Snapshot& snapshot);
/// Without `first_sample`, so that the parts of one picture agree.
[[nodiscard]] std::uint64_t fingerprint(const RenderSettings& settings);

} // namespace luxel::render
