#pragma once

#include "luxel/edit.hpp"
#include "luxel/error.hpp"
#include "scene/snapshot.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace luxel::scene {

/// The next version of `snapshot`. Throws an InputError that names the step and the cause.
[[nodiscard]] std::shared_ptr<const Snapshot> edited(const Snapshot& snapshot, const Edit& edit);

// These throw an InputError for a value that a user got wrong.
void check_instance(const Snapshot& snapshot, std::uint32_t instance);
void check_material(const Snapshot& snapshot, std::uint32_t material);
void check_transform(const glm::dmat4x3& transform);
[[nodiscard]] const GridInstance& checked_grid(const Snapshot& snapshot, std::uint32_t instance);

/// Calls `apply` with each of `items`, and puts "`kind` N: " before the message of an InputError.
template <typename Item, typename Apply>
void apply_each(const std::vector<Item>& items, std::string_view kind, const Apply& apply) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        try {
            apply(items[index]);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{} {}: {}", kind, index, error.what()));
        }
    }
}

} // namespace luxel::scene
