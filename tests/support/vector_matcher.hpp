#pragma once

#include <glm/glm.hpp>
#include <gmock/gmock.h>

#include <vector>

namespace luxel::testing {

/// Matches a GLM vector of any precision that is within 1e-5 of these components.
template <typename... Numbers> [[nodiscard]] auto is_near(Numbers... components) {
    const std::vector<double> expected{static_cast<double>(components)...};
    return ::testing::ResultOf(
        []<glm::length_t Length, typename T>(const glm::vec<Length, T>& vector) {
            return std::vector<double>(&vector.x, &vector.x + Length);
        },
        ::testing::Pointwise(::testing::DoubleNear(1e-5), expected));
}

} // namespace luxel::testing
