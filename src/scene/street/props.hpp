#pragma once

#include "scene/street/canvas.hpp"

#include <string_view>

// Each prop stands on its canvas's origin, unless it says otherwise.
namespace luxel::scene::street {

void draw_fountain(const Canvas& canvas);
void draw_tree(const Canvas& canvas, int trunk_height, int crown_radius, const Paint& foliage);
void draw_potted_shrub(const Canvas& canvas, const Paint& foliage);
void draw_lamp_post(const Canvas& canvas);
/// Hangs below the origin.
void draw_lantern(const Canvas& canvas);
void draw_bench(const Canvas& canvas);
void draw_table_for_two(const Canvas& canvas, const Paint& cloth);
void draw_parasol(const Canvas& canvas, const Paint& stripe);
void draw_produce_crates(const Canvas& canvas);
/// Sags from the origin to `length` along x.
void draw_bunting(const Canvas& canvas, int length);
/// Glowing letters on a board that runs along x from the origin.
void draw_sign(const Canvas& canvas, std::string_view letters, const Paint& glow);

} // namespace luxel::scene::street
