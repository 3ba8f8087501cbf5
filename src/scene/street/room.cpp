#include "scene/street/room.hpp"

#include "scene/street/paints.hpp"
#include "scene/street/props.hpp"

#include <array>

namespace luxel::scene::street {
namespace {

void draw_openings(const Canvas& house) {
    const Paints& paint = paints();
    house.box({26, 7, -1}, {52, 29, 0}, paint.trim);
    house.box({28, 9, -3}, {50, 27, 1}, hollow);
    house.box({26, 8, -5}, {52, 9, 2}, paint.trim);
    house.box({28, 9, -2}, {50, 27, -1}, paint.glass);
    house.box({39, 9, -2}, {40, 27, -1}, paint.trim);
    house.box({28, 21, -2}, {50, 22, -1}, paint.trim);
    house.box({23, 4, -4}, {26, 29, -3}, paint.red);
    house.box({52, 4, -4}, {55, 29, -3}, paint.red);

    house.box({7, 0, -1}, {21, 25, 1}, paint.trim);
    house.box({9, 0, -3}, {19, 23, 1}, hollow);
    house.box({8, 0, -13}, {9, 23, -3}, paint.blue);
    house.cell({9, 10, -12}, paint.brass);
}

void draw_bookcase(const Canvas& canvas) {
    const Paints& paint = paints();
    const std::array bindings{paint.red, paint.green, paint.blue, paint.yellow, paint.linen};
    canvas.box({0, 0, 0}, {16, 22, 4}, paint.wood);
    for (int shelf = 2; shelf < 20; shelf += 5) {
        canvas.box({1, shelf, 1}, {15, shelf + 4, 4}, hollow);
        for (int x = 1; x < 15; ++x) {
            const glm::ivec3 book{x, shelf, 1};
            const int height = 2 + static_cast<int>(canvas.dice(3, book));
            canvas.box(book, book + glm::ivec3(1, height, 2),
                       bindings[canvas.dice(bindings.size(), book)]);
        }
    }
}

void draw_sofa(const Canvas& canvas) {
    const Paints& paint = paints();
    canvas.box({0, 1, 0}, {20, 7, 8}, paint.powder_blue);
    canvas.box({1, 7, 0}, {19, 10, 2}, paint.powder_blue);
    canvas.box({2, 4, 2}, {18, 7, 8}, hollow);
    canvas.box({3, 4, 2}, {7, 8, 4}, paint.yellow);
    canvas.box({13, 4, 2}, {17, 8, 4}, paint.linen);
    canvas.box({1, 0, 1}, {19, 1, 7}, paint.wood);
}

void draw_painting(const Canvas& canvas) {
    const Paints& paint = paints();
    canvas.box({0, 0, 0}, {14, 10, 1}, paint.wood);
    canvas.box({1, 1, 0}, {13, 9, 1}, paint.powder_blue);
    canvas.box({1, 1, 0}, {13, 4, 1}, paint.grass);
    canvas.box({9, 5, 0}, {11, 7, 1}, paint.yellow);
}

} // namespace

void draw_room(const Canvas& house) {
    const Paints& paint = paints();
    house.box({2, 0, -43}, {58, 32, -2}, paint.cream);
    house.box({2, 0, -43}, {58, 8, -2}, paint.sage);
    house.box({3, 0, -42}, {57, 31, -3}, hollow);
    house.box({3, -1, -42}, {57, 0, 0}, paint.boards);
    for (int x = 9; x < 57; x += 10) {
        house.box({x, 29, -42}, {x + 2, 31, -3}, paint.wood);
    }
    draw_openings(house);

    house.box({14, -1, -32}, {42, 0, -12}, paint.red);
    house.box({16, -1, -30}, {40, 0, -14}, paint.linen);
    house.box({17, -1, -29}, {39, 0, -15}, paint.ochre);
    draw_table_for_two(house.at({30, 0, -22}), paint.linen);
    draw_bookcase(house.at({3, 0, -18}, 1));
    draw_sofa(house.at({14, 0, -42}));
    draw_painting(house.at({17, 14, -42}));
    draw_potted_shrub(house.at({8, 0, -38}), paint.leaves);
}

} // namespace luxel::scene::street
