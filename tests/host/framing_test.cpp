#include "scene/framing.hpp"

#include "luxel/error.hpp"
#include "scene/grid_builder.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <gmock/gmock.h>

namespace luxel::scene {
namespace {

/// The box around the corners of `boxes` in the picture, which spans -1 to 1 each way.
Bounds in_picture(const std::vector<CellBox>& boxes, double aspect, double fov_degrees) {
    GridBuilder cells;
    for (const CellBox& box : boxes) {
        cells.fill(box, 1);
    }
    const Snapshot world{.grids = upright_grid(cells.build(), 0.1)};
    const Camera camera = framing_camera(world, aspect, fov_degrees);
    EXPECT_TRUE(glm::all(glm::greaterThan(camera.eye, camera.look_at)));

    const glm::dmat4 clip_from_world =
        glm::perspective(glm::radians(fov_degrees), aspect, 0.01, 1e4) *
        glm::lookAt(camera.eye, camera.look_at, camera.up);
    Bounds picture;
    for (const CellBox& box : boxes) {
        for (std::size_t corner = 0; corner < 8; ++corner) {
            const glm::dvec3 point = box.min + (box.size() * cube_position(corner, 1));
            const glm::dvec4 clip = clip_from_world * glm::dvec4(point * 0.1, 1.0);
            EXPECT_GT(clip.w, 0.0);
            picture.include(glm::dvec3(clip) / clip.w);
        }
    }
    return picture;
}

TEST(Framing, CentresTheVoxelsAndFillsThePicture) {
    const std::map<std::string, std::vector<CellBox>> scenes{
        {"tiny", {{{3, 3, 3}, {4, 4, 4}}}},
        {"flat", {{{-90, 0, -50}, {90, 1, 50}}}},
        {"tall", {{{0, -9, 0}, {3, 500, 3}}}},
        {"far", {{glm::ivec3(100'000), glm::ivec3(100'013)}}},
        {"mast on a raft", {{{0, 0, 0}, {70, 2, 70}}, {{60, 0, 60}, {61, 75, 61}}}}};
    for (const auto& [name, boxes] : scenes) {
        for (const auto& [aspect, fov] : {std::pair{16.0 / 9.0, 35.0}, {0.4, 10.0}, {1.0, 120.0}}) {
            SCOPED_TRACE(name + " at " + std::to_string(fov));
            const Bounds picture = in_picture(boxes, aspect, fov);
            EXPECT_NEAR(std::max(picture.max.x, picture.max.y), framed_share, 1e-6);
            EXPECT_NEAR(picture.min.x, -picture.max.x, 0.005);
            EXPECT_NEAR(picture.min.y, -picture.max.y, 0.005);
        }
    }
}

TEST(Framing, AnEmptyWorldIsSeenFromAboveItsGround) {
    EXPECT_GT(framing_camera({}, 1.0, 35.0).eye.y, Snapshot{}.ground().height);
}

TEST(Framing, RefusesAnImpossiblePicture) {
    EXPECT_THROW(std::ignore = framing_camera({}, 0.0, 35.0), InputError);
    EXPECT_THROW(std::ignore = framing_camera({}, 1.0, 180.0), InputError);
}

TEST(Framing, AnOpeningCameraIsKeptAndTakesAChosenFieldOfView) {
    const Snapshot world{.opening_camera = Camera{.eye = {1.0, 2.0, 3.0}, .fov_degrees = 50.0}};
    EXPECT_EQ(default_camera(world, 1.0, {}).fov_degrees, 50.0);
    EXPECT_EQ(default_camera(world, 1.0, 20.0).fov_degrees, 20.0);
    EXPECT_EQ(default_camera(world, 1.0, 20.0).eye, glm::dvec3(1.0, 2.0, 3.0));
}

} // namespace
} // namespace luxel::scene
