#pragma once

#include "gpu/agreement_checks.hpp"

// Lone grids, and views of them that are hard to get right.
namespace luxel::testing::voxel_cases {

[[nodiscard]] Cases sparse_noise();
[[nodiscard]] Cases dense_noise_at_negative_coordinates();
[[nodiscard]] Cases checkerboard();
[[nodiscard]] Cases diagonal_walls_on_a_floor();
[[nodiscard]] Cases diamond();
[[nodiscard]] Cases solid_bricks();
[[nodiscard]] Cases eye_inside_a_voxel_or_on_its_surface();
[[nodiscard]] Cases ground_through_the_world();
[[nodiscard]] Cases ten_kilometres_from_the_origin();
[[nodiscard]] Cases eye_ten_kilometres_from_the_world();
[[nodiscard]] Cases two_clusters_ten_kilometres_apart();

} // namespace luxel::testing::voxel_cases
