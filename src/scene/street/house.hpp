#pragma once

#include "scene/street/canvas.hpp"

#include <cstdint>

// A house's canvas has its origin at the foot of the facade's left edge, and z points at the
// street.
namespace luxel::scene::street {

inline constexpr int bay_width = 20;
inline constexpr int house_depth = 60;
inline constexpr int ground_floor_height = 36;

enum class Roof : std::uint8_t { eaves_to_street, gable_to_street, hipped };

struct House {
    int bays = 3;
    int upper_floors = 1;
    Paint wall;
    Paint shutters;
    Roof roof = Roof::eaves_to_street;
    Paint roofing;
    bool balcony = false;
    /// Whether the wall to the left or right stands free, and so has windows.
    bool free_left = false;
    bool free_right = false;

    [[nodiscard]] int width() const { return bays * bay_width; }
};

/// Leaves the front of the ground floor blank, for one of the functions below or for a room.
void draw_house(const Canvas& canvas, const House& house);

void draw_door_and_windows(const Canvas& canvas, const House& house);
void draw_shop_front(const Canvas& canvas, const House& house, const Paint& color);
void draw_arcade(const Canvas& canvas, const House& house);

/// Stands astride the origin, with a gateway along z.
void draw_clock_tower(const Canvas& canvas);

} // namespace luxel::scene::street
