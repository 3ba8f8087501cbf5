#pragma once

#include "luxel/edit.hpp"
#include "scene/snapshot.hpp"

#include <cstdint>
#include <memory>

namespace luxel::scene {

/// The next version of `snapshot`. Throws an InputError that names the step and the cause.
[[nodiscard]] std::shared_ptr<const Snapshot> edited(const Snapshot& snapshot, const Edit& edit);

// These throw an InputError for a number that a user got wrong.
void check_instance(const Snapshot& snapshot, std::uint32_t instance);
[[nodiscard]] const GridInstance& checked_grid(const Snapshot& snapshot, std::uint32_t instance);

} // namespace luxel::scene
