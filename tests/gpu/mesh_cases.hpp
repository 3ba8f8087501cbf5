#pragma once

#include "gpu/agreement_checks.hpp"

// Triangles, instances and clear voxels, and views of them that are hard to get right.
namespace luxel::testing::mesh_cases {

[[nodiscard]] Cases meshes_that_are_placed_once();
[[nodiscard]] Cases repeated_instances_among_single_ones();
[[nodiscard]] Cases turned_scaled_and_repeated_grids();
[[nodiscard]] Cases one_turned_grid();
[[nodiscard]] Cases eye_inside_clear_voxels();
[[nodiscard]] Cases clear_voxels_that_fill_their_tree_to_the_rim();
[[nodiscard]] Cases textures_vertex_colours_and_alpha();
[[nodiscard]] Cases normal_maps();
[[nodiscard]] Cases more_than_4096_textures();
[[nodiscard]] Cases shared_edges_and_corners();
[[nodiscard]] Cases eye_a_hair_from_triangles();

} // namespace luxel::testing::mesh_cases
